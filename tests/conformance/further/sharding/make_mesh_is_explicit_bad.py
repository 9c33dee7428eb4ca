"""make_mesh gives Explicit axes, and older code constrains over them."""
import jax
import jax.numpy as jnp
from jax.sharding import NamedSharding, PartitionSpec as P


def make_scorer(mesh):
    by_row = NamedSharding(mesh, P("pairs", None))  # allow: JAX5

    @jax.jit
    def score(left, right):
        gram = jax.lax.with_sharding_constraint(left @ right.T, by_row)  # expect: JAX5
        return jnp.exp(gram)

    return score


def main():
    mesh = jax.make_mesh((8,), ("pairs",))  # allow: JAX5
    score = make_scorer(mesh)  # allow: JAX5
    return score(jnp.zeros((32, 4)), jnp.zeros((16, 4)))  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(ValueError, match="(?i)auto|explicit"):
    main()
