"""A copy of a model is merged inside jax.jit and changed, but the old state is returned."""
import jax
import jax.numpy as jnp
from flax import nnx


@jax.jit
def calibrate(graph, state, x):  # allow: JAX8
    norm = nnx.merge(graph, state, copy=True)  # allow: JAX8
    y = norm(x)  # expect: JAX8
    return y, state  # allow: JAX8


def main():
    norm = nnx.BatchNorm(2, momentum=0.5, rngs=nnx.Rngs(0))
    graph, state = nnx.split(norm)
    _, state = calibrate(graph, state, jnp.full((3, 2), 4.0))  # allow: JAX8
    nnx.update(norm, state)
    return norm.mean[...]


# --- proof ---
assert main().tolist() == [0.0, 0.0]
