"""The result of a struct's replace() is dropped, so the target network never syncs."""
import jax
import jax.numpy as jnp
from flax import struct


@struct.dataclass
class Networks:
    online: jax.Array
    target: jax.Array


def maybe_sync(networks, step, period=2):
    if step % period == 0:
        networks.replace(target=networks.online)  # expect: JAX4
    return networks


def main():
    networks = Networks(online=jnp.ones(3), target=jnp.zeros(3))
    for step in range(4):
        networks = maybe_sync(networks, step)
    return networks


# --- proof ---
assert not main().target.any()
