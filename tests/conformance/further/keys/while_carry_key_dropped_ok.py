"""The final key comes back through a starred unpacking."""
import jax.numpy as jnp
import jax.random as jr
from jax import lax


def walk(key):
    def body(state):
        i, _, k = state
        k, sub = jr.split(k)
        return i + 1, jr.normal(sub, (3,)), k
    _, last, *rest = lax.while_loop(lambda s: s[0] < 1, body, (0, jnp.zeros(3), key))
    [key] = rest
    key, sub = jr.split(key)
    return last, jr.normal(sub, (3,))


# --- proof ---
assert not (jnp.allclose(*walk(jr.key(0))))
