"""The array of one element is squeezed by the function that is differentiated."""
import jax
import jax.numpy as jnp


def bending(heights):
    return jnp.sum(jnp.diff(heights, 2) ** 2, keepdims=True)


def main():
    heights = jnp.array([0.0, 1.0, 0.0, 0.0])
    return jax.grad(lambda h: 0.5 * bending(h).squeeze())(heights)


# --- proof ---
assert main().shape == (4,)
