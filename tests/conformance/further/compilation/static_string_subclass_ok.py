"""A str subclass registered as static may be an ordinary jit argument."""
import jax
import jax.numpy as jnp


@jax.tree_util.register_static
class Boundary(str):
    pass


@jax.jit
def smooth(u, boundary):
    padded = jnp.pad(u, 1, mode="wrap" if boundary == "periodic" else "edge")
    return 0.5 * (padded[2:] + padded[:-2])


def smooth_periodic(u):
    return smooth(u, Boundary("periodic"))


# --- proof ---
assert smooth_periodic(jnp.array([2.0, 0.0, 0.0])).tolist() == [0, 1, 1]
assert smooth(jnp.array([2.0, 0.0, 0.0]), Boundary("wall")).tolist() == [1, 1, 0]
