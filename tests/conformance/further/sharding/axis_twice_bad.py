"""Two constants put the same mesh axis in a spec twice, once inside a tuple."""
import jax
import jax.numpy as jnp
from jax import P
from jax.sharding import AxisType, NamedSharding

BATCH = ("replica", "fsdp")
EMBED = "fsdp"
mesh = jax.make_mesh((2, 4), ("replica", "fsdp"), axis_types=(AxisType.Auto,) * 2)


def layout(is_weight):
    spec = P(None if is_weight else BATCH, EMBED)  # allow: JAX5
    return NamedSharding(mesh, spec)  # expect: JAX5


def main():
    activations = jax.device_put(jnp.ones((16, 8)), layout(is_weight=False))  # allow: JAX5
    return jnp.tanh(activations)


# --- proof ---
import pytest

with pytest.raises(Exception, match="duplicate"):
    main()
