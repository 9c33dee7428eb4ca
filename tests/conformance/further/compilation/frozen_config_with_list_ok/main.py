"""The frozen dataclass holds a list that is left out of its hash."""
from functools import partial

import jax
import jax.numpy as jnp

from config import Pyramid


@partial(jax.jit, static_argnums=0)
def pool(config, signal):
    return [signal[::stride].mean() * config.gain for stride in config.strides]


def main():
    return pool(Pyramid(gain=2.0, strides=[1, 2, 4]), jnp.ones(8))


# --- proof ---
assert len(main()) == 3
