import numpy as np


class Linear:
    def __init__(self, steps):
        self.betas = np.linspace(1e-4, 0.02, steps)

    @property
    def signal(self):
        return np.cumprod(1.0 - self.betas)

    def signal_at(self, t):
        return self.signal[t]  # expect: JAX3
