"""A deep copy shares nothing."""
import copy

import jax
import jax.numpy as jnp

TEMPLATE = {"name": "run", "losses": []}


@jax.jit
def evaluate(x):
    report = copy.deepcopy(TEMPLATE)
    for power in (1, 2):
        report["losses"].append(jnp.mean(x**power))
    return report["losses"]


# --- proof ---
evaluate(jnp.ones(2))
assert not (any(isinstance(v, jax.core.Tracer) for v in TEMPLATE["losses"]))
