"""The same axis is in both constants, but a condition lets only one into each spec."""
import jax
import jax.numpy as jnp
from jax import P
from jax.sharding import AxisType, NamedSharding

BATCH = ("replica", "fsdp")
EMBED = "fsdp"
mesh = jax.make_mesh((2, 4), ("replica", "fsdp"), axis_types=(AxisType.Auto,) * 2)


def layout(is_weight):
    spec = P(None if is_weight else BATCH, EMBED if is_weight else None)
    return NamedSharding(mesh, spec)


def main():
    activations = jax.device_put(jnp.ones((16, 8)), layout(is_weight=False))
    return jnp.tanh(activations)


# --- proof ---
assert main().addressable_shards[0].data.shape == (2, 8)
