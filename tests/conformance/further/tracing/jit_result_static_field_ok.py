"""The metadata of a dataclass returned by an inner jit is still a Python value."""
from dataclasses import dataclass
from functools import partial
import jax
import jax.numpy as jnp


@partial(jax.tree_util.register_dataclass, data_fields=["values"], meta_fields=["bandwidth", "layout"])
@dataclass
class Banded:
    values: jax.Array
    bandwidth: int
    layout: str


@jax.jit
def laplacian(h):
    return Banded(jnp.array([1.0, -2.0, 1.0]) / h**2, 1, "centred")


@jax.jit
def apply(h, u):
    op = laplacian(h)
    assert op.layout == "centred"
    start = -op.bandwidth
    return sum(op.values[i] * jnp.roll(u, -start - i) for i in range(2 * op.bandwidth + 1))


curvature = apply(1.0, jnp.array([0.0, 1.0, 0.0, 0.0]))


# --- proof ---
assert curvature.tolist() == [1, -2, 1, 0]
