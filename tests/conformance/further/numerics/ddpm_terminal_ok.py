"""The schedule is padded with a leading one, so step T is its last entry."""
import jax.numpy as jnp

TIMESTEPS = 10


class NoiseSchedule:
    def __init__(self, low=1e-2, high=0.3):
        self.betas = jnp.linspace(low, high, TIMESTEPS)
        self.alpha_bar = jnp.cumprod(1.0 - self.betas)
        self._prepend_clean_step()

    def _prepend_clean_step(self):
        self.alpha_bar = jnp.pad(self.alpha_bar, (1, 0), constant_values=1.0)

    def final_posterior_variance(self):
        current = self.alpha_bar[TIMESTEPS]
        previous = self.alpha_bar[TIMESTEPS - 1]
        return (1 - current / previous) * (1 - previous) / (1 - current)


def main():
    schedule = NoiseSchedule()
    return schedule.final_posterior_variance()


# --- proof ---
assert NoiseSchedule().alpha_bar.shape == (11,)
assert main() > 0.1
