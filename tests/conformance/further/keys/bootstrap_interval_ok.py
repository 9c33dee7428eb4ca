"""The same key goes to every replicate, and the helper folds the replicate's number in."""
import jax
import jax.numpy as jnp


def resampled_mean(key, sample, replicate):
    key = jax.random.fold_in(key, replicate)
    return jax.random.choice(key, sample, sample.shape, replace=True).mean()


def interval(key, sample, replicates=40):
    means = [resampled_mean(key, sample, b) for b in range(replicates)]
    return jnp.percentile(jnp.stack(means), jnp.array([2.5, 97.5]))


def main():
    waiting_times = jnp.array([3.1, 0.4, 7.9, 2.2, 5.0, 1.3, 9.6, 4.4])
    return interval(jax.random.key(0), waiting_times)


# --- proof ---
low, high = main()
assert high - low > 1
