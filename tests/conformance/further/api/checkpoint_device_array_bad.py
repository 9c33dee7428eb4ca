"""A type test names jnp.DeviceArray, which is gone."""
import jax
import jax.numpy as jnp
import numpy as np


def to_host(leaf):
    if isinstance(leaf, (jnp.DeviceArray, np.ndarray)):  # expect: JAX9
        return np.asarray(leaf).tolist()
    return leaf


def main():
    return jax.tree.map(to_host, {"step": 3, "w": jnp.ones(2)})


# --- proof ---
import pytest

with pytest.raises(AttributeError, match="DeviceArray"):
    main()
