"""Under Explicit axes zeros_like keeps the split."""
import jax
import jax.numpy as jnp

from layout import mesh, place


@jax.jit
def start_average(params):
    return jax.tree.map(jnp.zeros_like, params)


def main():
    params = place({"kernel": jnp.ones((1024, 1024))})
    with jax.set_mesh(mesh):
        return start_average(params)


# --- proof ---
assert not (main()["kernel"].addressable_shards[0].data.shape == (1024, 1024))
