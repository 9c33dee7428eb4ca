"""The schedule is read at step T, one past its end, and JAX clamps the index."""
import jax.numpy as jnp

TIMESTEPS = 10


class NoiseSchedule:
    def __init__(self, low=1e-2, high=0.3):
        self.betas = jnp.linspace(low, high, TIMESTEPS)
        self.alpha_bar = jnp.cumprod(1.0 - self.betas)

    def diffuse(self, x0, noise, t):
        return jnp.sqrt(self.alpha_bar[t]) * x0 + jnp.sqrt(1 - self.alpha_bar[t]) * noise

    def final_posterior_variance(self):
        current = self.alpha_bar[TIMESTEPS]  # expect: JAX7
        previous = self.alpha_bar[TIMESTEPS - 1]
        return (1 - current / previous) * (1 - previous) / (1 - current)


def main():
    schedule = NoiseSchedule()
    return schedule.final_posterior_variance()  # allow: JAX7


# --- proof ---
assert NoiseSchedule().alpha_bar.shape == (10,)
assert main() == 0.0
