"""The field is made static by a helper in another module."""
import jax
import jax.numpy as jnp

from specs import Binning


@jax.jit
def bucket(spec: Binning, x):
    return jnp.searchsorted(spec.edges, x)


def main():
    return bucket(Binning(jnp.ones(())), 0.6)


# --- proof ---
out = main()
assert out == 3
