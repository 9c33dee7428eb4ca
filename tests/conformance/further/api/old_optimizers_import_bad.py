"""A function imports the optimizers from jax.experimental, which they have left."""
import jax.numpy as jnp


def make_optimiser(rate):
    from jax.experimental import optimizers  # expect: JAX9
    return optimizers.sgd(rate)  # allow: JAX9


def main():
    init, update, read = make_optimiser(0.5)
    return read(update(0, jnp.ones(()), init(jnp.ones(()))))


# --- proof ---
import pytest

with pytest.raises(ImportError, match="optimizers"):
    main()
