"""The mutation key is never read, and the crossover key is used in its place."""
import jax
import jax.numpy as jnp


@jax.jit
def breed(key, mother, father):
    k_cross, k_mutate = jax.random.split(key)  # allow: JAX2
    from_mother = jax.random.bernoulli(k_cross, 0.5, mother.shape)  # allow: JAX2
    child = jnp.where(from_mother, mother, father)
    mutated = jax.random.bernoulli(k_cross, 0.2, child.shape)  # expect: JAX2
    return jnp.where(mutated, -child, child)


def main():
    return breed(jax.random.key(2), jnp.full(300, 1.0), jnp.full(300, 2.0))  # allow: JAX2


# --- proof ---
genes = set(main().tolist())
assert genes == {1.0, -1.0, 2.0}
