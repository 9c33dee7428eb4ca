"""Every bootstrap replicate in a comprehension resamples with the same key."""
import jax
import jax.numpy as jnp


def resampled_mean(key, sample):
    return jax.random.choice(key, sample, sample.shape, replace=True).mean()  # allow: JAX2


def interval(key, sample, replicates=40):
    means = [resampled_mean(key, sample) for _ in range(replicates)]  # expect: JAX2
    return jnp.percentile(jnp.stack(means), jnp.array([2.5, 97.5]))


def main():
    waiting_times = jnp.array([3.1, 0.4, 7.9, 2.2, 5.0, 1.3, 9.6, 4.4])
    return interval(jax.random.key(0), waiting_times)  # allow: JAX2


# --- proof ---
low, high = main()
assert jnp.isclose(low, high)
