"""The old import is tried first, and its failure is handled."""
import jax.numpy as jnp


def make_optimiser(rate):
    try:
        from jax.experimental import optimizers
    except ImportError:
        from jax.example_libraries import optimizers
    return optimizers.sgd(rate)


def main():
    init, update, read = make_optimiser(0.5)
    return read(update(0, jnp.ones(()), init(jnp.ones(()))))


# --- proof ---
assert main() == 0.5
