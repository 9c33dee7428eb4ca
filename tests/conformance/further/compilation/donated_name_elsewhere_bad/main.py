"""The donated name is not what the other module calls its parameter."""
import jax
import jax.numpy as jnp

from ocean import advect


def main():
    step = jax.jit(advect, donate_argnames="state")  # expect: JAX6
    return step(jnp.ones(6), 0.1)


# --- proof ---
import pytest

with pytest.raises(ValueError, match="state.*donate_argnames"):
    main()
