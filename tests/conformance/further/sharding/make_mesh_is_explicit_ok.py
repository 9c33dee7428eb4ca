"""The axis types are passed by position and are Auto, so the constraint is valid."""
import jax
import jax.numpy as jnp
from jax.sharding import NamedSharding, PartitionSpec as P


def make_scorer(mesh):
    by_row = NamedSharding(mesh, P("pairs", None))

    @jax.jit
    def score(left, right):
        gram = jax.lax.with_sharding_constraint(left @ right.T, by_row)
        return jnp.exp(gram)

    return score


def main():
    mesh = jax.make_mesh((8,), ("pairs",), (jax.sharding.AxisType.Auto,))
    score = make_scorer(mesh)
    return score(jnp.zeros((32, 4)), jnp.zeros((16, 4)))


# --- proof ---
assert main().addressable_shards[0].data.shape == (4, 16)
