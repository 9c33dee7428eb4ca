"""A shallow copy of outer metrics shares its list with the original."""
import copy

import jax
import jax.numpy as jnp

TEMPLATE = {"name": "run", "losses": []}


@jax.jit
def evaluate(x):
    report = copy.copy(TEMPLATE)  # allow: JAX1
    for power in (1, 2):
        report["losses"].append(jnp.mean(x**power))  # expect: JAX1
    return report["losses"]


# --- proof ---
evaluate(jnp.ones(2))
assert any(isinstance(v, jax.core.Tracer) for v in TEMPLATE["losses"])
