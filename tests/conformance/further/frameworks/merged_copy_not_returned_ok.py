"""The merged model shares its variables with the state, so returning that state is enough."""
import jax
import jax.numpy as jnp
from flax import nnx


@jax.jit
def calibrate(graph, state, x):
    norm = nnx.merge(graph, state)
    y = norm(x)
    return y, state


def main():
    norm = nnx.BatchNorm(2, momentum=0.5, rngs=nnx.Rngs(0))
    graph, state = nnx.split(norm)
    _, state = calibrate(graph, state, jnp.full((3, 2), 4.0))
    nnx.update(norm, state)
    return norm.mean[...]


# --- proof ---
assert main().tolist() == [2.0, 2.0]
