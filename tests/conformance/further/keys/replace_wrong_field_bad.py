"""The state is rebuilt without the advanced key."""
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
    key, sub = jr.split(chain.key)  # allow: JAX2
    changes = {"position": chain.position + jr.normal(sub, (3,))}  # allow: JAX2
    return chain.replace(**changes)  # expect: JAX2


def main():
    first = advance(Chain(jnp.zeros(3), jr.key(0)))  # allow: JAX2
    return first, advance(first)  # allow: JAX2


# --- proof ---
a, b = main()
assert jnp.allclose(b.position, 2 * a.position)
