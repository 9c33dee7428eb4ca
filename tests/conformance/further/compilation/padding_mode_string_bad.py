"""A string option is given explicitly to a jitted function that has no static arguments."""
import jax
import jax.numpy as jnp


@jax.jit
def blur(row, mode="edge"):  # allow: JAX6
    padded = jnp.pad(row, 1, mode=mode)
    return (padded[:-2] + padded[1:-1] + padded[2:]) / 3


class Smoother:
    boundary = "edge"

    def __call__(self, row):
        return blur(row, mode=self.boundary)  # expect: JAX6


def main():
    return Smoother()(jnp.ones(4))  # allow: JAX6


# --- proof ---
import pytest

with pytest.raises(TypeError, match="abstract array"):
    main()
