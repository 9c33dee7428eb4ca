"""The NumPy schedule is indexed by Python integers before the scan."""
import jax
import jax.numpy as jnp

from schedule import NoiseSchedule

schedule = NoiseSchedule(4)


def predict_noise(weights, x, sigma):
    return sigma * jnp.tanh(x @ weights)


@jax.jit
def sample(weights, x):
    table = jnp.array([schedule.signal_and_noise(t) for t in range(schedule.num_steps + 1)])

    def denoise(x, t):
        alpha, sigma = table[t]
        alpha_prev, sigma_prev = table[t - 1]
        eps = predict_noise(weights, x, sigma)
        return alpha_prev * (x - sigma * eps) / alpha + sigma_prev * eps, None

    return jax.lax.scan(denoise, x, jnp.arange(schedule.num_steps, 0, -1))[0]


def main():
    return sample(jnp.eye(2), jax.random.normal(jax.random.key(0), (3, 2)))


# --- proof ---
assert jnp.isfinite(main()).all()
