"""A jitted tree.map of zeros_like returns whole copies of split weights."""
import jax
import jax.numpy as jnp

from layout import mesh, place


@jax.jit  # allow: JAX5
def start_average(params):  # allow: JAX5
    return jax.tree.map(jnp.zeros_like, params)  # expect: JAX5


def main():
    params = place({"kernel": jnp.ones((1024, 1024))})
    with jax.set_mesh(mesh):
        return start_average(params)  # allow: JAX5


# --- proof ---
assert main()["kernel"].addressable_shards[0].data.shape == (1024, 1024)
