"""A mesh is built and set, but no array is ever split over it."""
import jax
import jax.numpy as jnp
from jax.sharding import AxisType


def payoff(prices):
    return jnp.maximum(prices.mean(axis=1) - 100.0, 0.0)


@jax.jit
def asian_option(returns):
    return payoff(100.0 * jnp.exp(jnp.cumsum(returns, axis=1)))


def main():
    mesh = jax.make_mesh((jax.device_count(),), ("paths",), axis_types=(AxisType.Auto,))  # expect: JAX5
    with jax.set_mesh(mesh):  # allow: JAX5
        return asian_option(jnp.full((8192, 64), 0.001))  # allow: JAX5


# --- proof ---
assert [s.data.shape for s in main().addressable_shards] == [(8192,)] * 8
