"""The mesh calls its second axis "tensor", but a spec in another module still says "model"."""
import jax.numpy as jnp

from partitioning import place_kernel
from topology import build_mesh


def main():
    return place_kernel(build_mesh(), jnp.ones((16, 32)))  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(ValueError, match="model"):
    main()
