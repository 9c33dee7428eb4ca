"""The donated name belongs to a function behind a wraps decorator in another module."""
import jax
import jax.numpy as jnp

from ocean import advect


def main():
    step = jax.jit(advect, donate_argnames="salinity")
    return step(jnp.ones(6), 0.1)


# --- proof ---
assert main().tolist() == [1.0] * 6
