"""The generator never rebinds its root either, but folds in a counter."""
import itertools

import jax
import jax.numpy as jnp


def key_stream(seed):
    root = jax.random.PRNGKey(seed)
    for count in itertools.count():
        yield jax.random.fold_in(root, count)


def bootstrap_means(data, repeats, keys):
    means = []
    for _ in range(repeats):
        sample = jax.random.choice(next(keys), data, data.shape)
        means.append(sample.mean())
    return jnp.stack(means)


def main():
    return bootstrap_means(jnp.sqrt(jnp.arange(50.0)), 6, key_stream(2))


# --- proof ---
assert len(set(main().tolist())) == 6
