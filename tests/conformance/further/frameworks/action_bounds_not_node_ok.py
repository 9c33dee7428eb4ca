"""The field with pytree_node=False is given the array's values as a tuple."""
import jax
import jax.numpy as jnp
from flax import struct


@struct.dataclass
class Limits:
    gain: jax.Array
    bounds: object = struct.field(pytree_node=False)


@jax.jit
def actuate(limits, command):
    return jnp.clip(limits.gain * command, limits.bounds[0], limits.bounds[1])


def symmetric(reach):
    bounds = reach * jnp.array([-1.0, 1.0])
    bounds = tuple(bounds.tolist())
    return Limits(jnp.ones(()), bounds)


def main():
    return [actuate(symmetric(reach), 5.0) for reach in (1.0, 2.0)]


# --- proof ---
assert main() == [1.0, 2.0]
