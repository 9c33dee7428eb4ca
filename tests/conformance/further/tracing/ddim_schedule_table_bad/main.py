"""A NumPy schedule in another module is indexed by scan's timestep."""
import jax
import jax.numpy as jnp

from schedule import NoiseSchedule

schedule = NoiseSchedule(4)


def predict_noise(weights, x, sigma):
    return sigma * jnp.tanh(x @ weights)


@jax.jit
def sample(weights, x):
    def denoise(x, t):
        alpha, sigma = schedule.signal_and_noise(t)  # allow: JAX3
        alpha_prev, sigma_prev = schedule.signal_and_noise(t - 1)  # allow: JAX3
        eps = predict_noise(weights, x, sigma)
        return alpha_prev * (x - sigma * eps) / alpha + sigma_prev * eps, None

    return jax.lax.scan(denoise, x, jnp.arange(schedule.num_steps, 0, -1))[0]


def main():
    return sample(jnp.eye(2), jax.random.normal(jax.random.key(0), (3, 2)))


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerArrayConversionError):
    main()
