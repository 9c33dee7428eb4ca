"""An array is passed for a flax.struct field with pytree_node=False."""
import jax
import jax.numpy as jnp
from flax import struct


@struct.dataclass
class Limits:
    gain: jax.Array
    bounds: object = struct.field(pytree_node=False)  # allow: JAX8


@jax.jit
def actuate(limits, command):
    return jnp.clip(limits.gain * command, limits.bounds[0], limits.bounds[1])


def symmetric(reach):
    bounds = reach * jnp.array([-1.0, 1.0])
    return Limits(jnp.ones(()), bounds)  # expect: JAX8


def main():
    return [actuate(symmetric(reach), 5.0) for reach in (1.0, 2.0)]  # allow: JAX8


# --- proof ---
import pytest

with pytest.raises(ValueError, match="equality"):
    main()
