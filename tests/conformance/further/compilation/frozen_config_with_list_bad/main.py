"""A frozen dataclass is static, but one of its fields holds a list."""
from functools import partial

import jax
import jax.numpy as jnp

from config import Pyramid


@partial(jax.jit, static_argnums=0)
def pool(config, signal):  # allow: JAX6
    return [signal[::stride].mean() * config.gain for stride in config.strides]


def main():
    return pool(Pyramid(gain=2.0, strides=[1, 2, 4]), jnp.ones(8))  # expect: JAX6


# --- proof ---
import pytest

with pytest.raises(ValueError, match="Non-hashable static"):
    main()
