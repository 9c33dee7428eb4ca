import numpy as np


class NoiseSchedule:
    def __init__(self, num_steps, beta_min=1e-2, beta_max=0.2):
        self.num_steps = num_steps
        self.betas = np.linspace(beta_min, beta_max, num_steps, dtype=np.float32)
        self.alpha_bar = np.concatenate([[1.0], np.cumprod(1.0 - self.betas)])

    def signal_and_noise(self, t):
        level = self.alpha_bar[t]
        return level**0.5, (1.0 - level) ** 0.5
