"""The function is wrapped in tree_util.Partial, which is a pytree."""
import jax
import jax.numpy as jnp


@jax.jit
def leapfrog(potential, q, p):
    p = p - 0.05 * jax.grad(potential)(q)
    return q + 0.1 * p, p


def double_well(q):
    return jnp.sum((q**2 - 1) ** 2)


def propose(potential, q):
    potential = jax.tree_util.Partial(potential)
    return leapfrog(potential, q, jnp.ones_like(q))


def main():
    return propose(double_well, jnp.zeros(2))


# --- proof ---
assert jnp.allclose(main()[0], 0.1)
