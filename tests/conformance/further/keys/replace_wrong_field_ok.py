"""The advanced key reaches the state through a dict of changes."""
import jax
import jax.numpy as jnp
import jax.random as jr
from flax import struct


@struct.dataclass
class Chain:
    position: jax.Array
    key: jax.Array


@jax.jit
def advance(chain):
    key, sub = jr.split(chain.key)
    changes = {"position": chain.position + jr.normal(sub, (3,))}
    changes |= {"key": key}
    return chain.replace(**changes)


def main():
    first = advance(Chain(jnp.zeros(3), jr.key(0)))
    return first, advance(first)


# --- proof ---
a, b = main()
assert not (jnp.allclose(b.position, 2 * a.position))
