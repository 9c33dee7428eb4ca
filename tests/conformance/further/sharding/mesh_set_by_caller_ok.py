"""A bare spec is used under the mesh that main sets."""
import jax
import jax.numpy as jnp
from jax.sharding import AxisType
from jax.sharding import PartitionSpec as P


@jax.jit
def activations(x):
    hidden = jnp.outer(x, jnp.arange(4.0))
    return jax.lax.with_sharding_constraint(hidden, P("data", "model"))


def main():
    from contextlib import ExitStack

    mesh = jax.make_mesh((4, 2), ("data", "model"), axis_types=(AxisType.Auto,) * 2)
    with ExitStack() as stack:
        stack.enter_context(jax.set_mesh(mesh))
        return activations(jnp.ones(8))


# --- proof ---
out = main()
assert out.addressable_shards[0].data.shape == (2, 2) and out.sum() == 48
