"""A while_loop's final key is thrown away and the first is split again."""
import jax.numpy as jnp
import jax.random as jr
from jax import lax


def walk(key):
    def body(state):
        i, _, k = state
        k, sub = jr.split(k)  # allow: JAX2
        return i + 1, jr.normal(sub, (3,)), k
    _, last, *rest = lax.while_loop(lambda s: s[0] < 1, body, (0, jnp.zeros(3), key))  # allow: JAX2
    key, sub = jr.split(key)  # expect: JAX2
    return last, jr.normal(sub, (3,))  # allow: JAX2


# --- proof ---
assert jnp.allclose(*walk(jr.key(0)))
