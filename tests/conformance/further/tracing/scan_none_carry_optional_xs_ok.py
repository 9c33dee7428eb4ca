"""A None carry and a None among the scanned inputs are both structure."""
from functools import partial
import jax.numpy as jnp
from jax import lax


def score(_, item, reduce=jnp.sum):
    tokens, mask = item
    if mask is not None:
        tokens = tokens * mask
    return None, reduce(tokens)


def main():
    tokens = jnp.arange(6.0).reshape(3, 2)
    _, plain = lax.scan(f=score, init=None, xs=(tokens, None), reverse=True)
    _, masked = lax.scan(partial(score, reduce=jnp.max), None, [tokens, tokens < 3])
    return plain, masked


# --- proof ---
plain, masked = main()
assert plain.tolist() == [1, 5, 9] and masked.tolist() == [1, 2, 0]
