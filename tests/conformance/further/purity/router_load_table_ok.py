"""The traced function fills its own defaultdict; the module-level one is updated on the host."""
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
        load = gates.mean(axis=0)
        self.sow("intermediates", "load", load)
        return gates


model = Router(experts=3)


@jax.jit
def route(params, x):
    gates, state = model.apply(params, x, mutable=["intermediates"])
    summaries = defaultdict(dict)
    summaries["router"]["load"] = state["intermediates"]["load"][0]
    return gates, summaries


def imbalance(key, x):
    params = model.init(key, x)
    gates, summaries = route(params, x)
    SUMMARIES["router"].update(summaries["router"])
    return gates, jnp.std(SUMMARIES["router"]["load"])


# --- proof ---
assert imbalance(jax.random.key(0), jnp.ones((2, 4)))[1] > 0
