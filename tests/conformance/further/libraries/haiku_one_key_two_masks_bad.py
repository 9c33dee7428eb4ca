"""One key from hk.next_rng_key() makes two dropout masks."""
import haiku as hk
import jax
import jax.numpy as jnp


def two_views(x):
    key = hk.next_rng_key()
    left = hk.dropout(key, 0.5, x)  # allow: JAX2
    right = hk.dropout(key, 0.5, x)  # expect: JAX2
    return left, right


def main():
    return hk.transform(two_views).apply({}, jax.random.key(0), jnp.ones(64))


# --- proof ---
left, right = main()
assert (left == right).all()
