"""The match statement looks at the shape."""
import jax.numpy as jnp
from jax import lax


def displacement(action):
    match action.shape:
        case ():
            return jnp.array([1.0, 0.0])
        case _:
            return jnp.array([0.0, 1.0])


def path(actions):
    return lax.scan(lambda at, a: (at + displacement(a), at), jnp.zeros(2), actions)[0]


# --- proof ---
out = path(jnp.array([0, 0]))
assert out[0] == 2
