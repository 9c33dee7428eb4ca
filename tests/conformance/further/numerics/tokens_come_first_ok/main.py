"""The integer tokens come first, but argnums points at the table."""
import jax
import jax.numpy as jnp

from language import surprise


def main():
    tokens, table = jnp.arange(4), jnp.zeros((4, 4))
    slope = jax.grad(surprise, argnums=1)
    return slope(tokens, table)


# --- proof ---
assert main().shape == (4, 4)
