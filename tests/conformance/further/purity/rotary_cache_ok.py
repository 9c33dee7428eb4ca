"""The memo holds NumPy tables built from static sizes only."""
import jax
import jax.numpy as jnp
import numpy as np

_TABLES = {}


def rotary_angles(length, width):
    if (length, width) not in _TABLES:
        rates = 1e4 ** (-np.arange(width) / width)
        _TABLES[length, width] = np.outer(np.arange(length), rates)
    return _TABLES[length, width]


@jax.jit
def rotate_queries(q):
    return q * jnp.cos(rotary_angles(*q.shape))


@jax.jit
def rotate_keys(k):
    return k * jnp.sin(rotary_angles(*k.shape))


def main():
    x = jnp.ones((6, 4))
    return rotate_queries(x), rotate_keys(x)


# --- proof ---
with jax.checking_leaks():
    q, k = main()
assert jnp.allclose(q**2 + k**2, 1.0, atol=1e-5)
