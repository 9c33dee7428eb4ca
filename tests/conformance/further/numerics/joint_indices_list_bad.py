"""A JAX array is indexed with a plain list held in an attribute."""
import jax.numpy as jnp


class Arm:
    def __init__(self):
        self.actuated = [0, 2, 3]

    def effort(self, torques):
        return jnp.square(torques)[self.actuated].sum()  # expect: JAX7


def main():
    return Arm().effort(jnp.arange(5.0))  # allow: JAX7


# --- proof ---
import pytest

with pytest.raises(TypeError, match="non-tuple sequence"):
    main()
