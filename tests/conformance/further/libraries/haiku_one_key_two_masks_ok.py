"""Each dropout mask takes the next key of one PRNGSequence."""
import haiku as hk
import jax
import jax.numpy as jnp


def two_views(x):
    keys = hk.PRNGSequence(hk.next_rng_key())
    left = hk.dropout(next(keys), 0.5, x)
    right = hk.dropout(next(keys), 0.5, x)
    return left, right


def main():
    return hk.transform(two_views).apply({}, jax.random.key(0), jnp.ones(64))


# --- proof ---
left, right = main()
assert (left != right).any()
