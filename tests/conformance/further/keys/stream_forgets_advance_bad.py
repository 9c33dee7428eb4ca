"""A key generator splits the same root on each pass, and so yields one key for ever."""
import jax
import jax.numpy as jnp


def key_stream(seed):
    root = jax.random.PRNGKey(seed)
    while True:  # allow: JAX2
        _, fresh = jax.random.split(root)  # expect: JAX2
        yield fresh  # allow: JAX2


def bootstrap_means(data, repeats, keys):
    means = []
    for _ in range(repeats):
        sample = jax.random.choice(next(keys), data, data.shape)  # allow: JAX2
        means.append(sample.mean())
    return jnp.stack(means)


def main():
    return bootstrap_means(jnp.sqrt(jnp.arange(50.0)), 6, key_stream(2))  # allow: JAX2


# --- proof ---
assert len(set(main().tolist())) == 1
