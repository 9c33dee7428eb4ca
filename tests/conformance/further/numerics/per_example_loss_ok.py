"""The unreduced loss is differentiated under vmap, where it is a scalar."""
import jax
import jax.numpy as jnp


def squared_error(weights, x, y):
    return (x @ weights - y) ** 2


def main():
    weights, x, y = jnp.zeros(3), jnp.ones((5, 3)), jnp.ones(5)
    return jax.vmap(jax.grad(squared_error), in_axes=(None, 0, 0))(weights, x, y)


# --- proof ---
assert main().shape == (5, 3)
