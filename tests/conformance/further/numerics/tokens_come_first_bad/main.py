"""grad takes the first argument by default, and here that is the integer tokens."""
import jax
import jax.numpy as jnp

from language import surprise


def main():
    tokens, table = jnp.arange(4), jnp.zeros((4, 4))
    slope = jax.grad(surprise)  # allow: JAX7
    return slope(tokens, table)  # expect: JAX7


# --- proof ---
import pytest

with pytest.raises(TypeError, match="real- or complex-valued inputs"):
    main()
