"""max compares a traced field through attrgetter."""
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
    return max(heads, key=operator.attrgetter("score")).logits  # expect: JAX3


# --- proof ---
import jax.numpy as jnp
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    choose([jnp.ones(2), jnp.ones(3)])
