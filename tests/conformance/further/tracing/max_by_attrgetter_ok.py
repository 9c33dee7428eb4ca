"""max compares a static field through attrgetter."""
import operator
from typing import NamedTuple

import jax


class Head(NamedTuple):
    logits: jax.Array
    width: int
    score: jax.Array


@jax.jit
def choose(outputs):
    heads = [Head(o, o.shape[-1], o.max()) for o in outputs]
    return max(heads, key=operator.attrgetter("width")).logits


# --- proof ---
import jax.numpy as jnp

out = choose([jnp.ones(2), jnp.ones(3)])
assert out.shape == (3,)
