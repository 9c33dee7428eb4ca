"""argnums and has_aux are given by position, and the integer is not differentiated."""
import jax
import jax.numpy as jnp


def moment(order, x):
    powers = x**order
    return powers.sum(), powers


def main():
    slope, powers = jax.grad(moment, 1, True)(3, jnp.array([1.0, 2.0]))
    elementwise = jax.vmap(jax.grad(lambda x: jnp.sin(x) * x))(jnp.zeros(3))
    return slope, powers, elementwise


# --- proof ---
assert [part.tolist() for part in main()] == [[3, 12], [1, 8], [0, 0, 0]]
