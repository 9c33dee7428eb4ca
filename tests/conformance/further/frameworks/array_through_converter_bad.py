"""A static field's converter turns the given tuple into an array."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Normalise(eqx.Module):
    means: tuple = eqx.field(static=True, converter=jnp.asarray)  # expect: JAX8

    def __call__(self, pixel):
        return pixel - jnp.asarray(self.means)


@jax.jit
def prepare(normalise, pixel):
    return normalise(pixel)


def main():
    datasets = [Normalise((0.5, 0.4)), Normalise((0.1, 0.2))]  # allow: JAX8
    return [prepare(normalise, jnp.ones(2)) for normalise in datasets]  # allow: JAX8


# --- proof ---
import pytest

with pytest.raises(ValueError, match="equality"):
    main()
