"""The list of leaves goes to the builtin sum."""
import jax
import jax.numpy as jnp


def global_norm(grads):
    squares = jax.tree.leaves(jax.tree.map(lambda g: jnp.sum(g**2), grads))
    return jnp.sqrt(sum(squares))


def main():
    return global_norm({"w": jnp.array([3.0]), "b": jnp.array([4.0])})


# --- proof ---
assert main() == 5.0
