"""filter_jit traces a NumPy scalar, unlike a Python int."""
import equinox as eqx
import jax.numpy as jnp
import numpy as np


@eqx.filter_jit
def pad_to(x, length):
    return jnp.pad(x, (0, length - x.shape[0]))  # expect: JAX3


def collate(rows):
    longest = np.max([len(r) for r in rows])
    return jnp.stack([pad_to(r, longest) for r in rows])  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(TypeError):
    collate([jnp.ones(2), jnp.ones(3)])
