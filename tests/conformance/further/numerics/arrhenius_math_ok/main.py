"""Only the temperature, which is not fitted, goes through .item()."""
import jax
import jax.numpy as jnp

from kinetics import rate


def misfit(energy, temperature, measured):
    return (rate(energy, temperature) - measured) ** 2


def main():
    return jax.grad(misfit)(jnp.array(2.0), jnp.array(1.5), 1.0)


# --- proof ---
assert main() != 0.0
