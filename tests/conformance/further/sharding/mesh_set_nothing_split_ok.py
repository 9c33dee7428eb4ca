"""The only use of the mesh's axis is a constraint inside a helper."""
import jax
import jax.numpy as jnp
from jax.sharding import AxisType, PartitionSpec


def payoff(prices):
    prices = jax.lax.with_sharding_constraint(prices, PartitionSpec("paths"))
    return jnp.maximum(prices.mean(axis=1) - 100.0, 0.0)


@jax.jit
def asian_option(returns):
    return payoff(100.0 * jnp.exp(jnp.cumsum(returns, axis=1)))


def main():
    mesh = jax.make_mesh((jax.device_count(),), ("paths",), axis_types=(AxisType.Auto,))
    with jax.set_mesh(mesh):
        return asian_option(jnp.full((8192, 64), 0.001))


# --- proof ---
assert [s.data.shape for s in main().addressable_shards] == [(1024,)] * 8
