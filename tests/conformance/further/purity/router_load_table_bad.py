"""A Linen layer stores traced router loads in a module-level defaultdict."""
from collections import defaultdict

import flax.linen as nn
import jax
import jax.numpy as jnp

SUMMARIES = defaultdict(dict)


class Router(nn.Module):
    experts: int

    @nn.compact
    def __call__(self, x):
        gates = nn.softmax(nn.Dense(self.experts)(x))
        SUMMARIES["router"]["load"] = gates.mean(axis=0)  # expect: JAX1
        return gates


model = Router(experts=3)


@jax.jit
def route(params, x):  # allow: JAX1
    return model.apply(params, x)  # allow: JAX1


def imbalance(key, x):
    params = model.init(key, x)  # allow: JAX1
    gates = route(params, x)  # allow: JAX1
    return gates, jnp.std(SUMMARIES["router"]["load"])  # allow: JAX1


# --- proof ---
import pytest

with pytest.raises(jax.errors.UnexpectedTracerError):
    imbalance(jax.random.key(0), jnp.ones((2, 4)))
