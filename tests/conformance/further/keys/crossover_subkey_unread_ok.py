"""One subkey is reserved and never read, and the others are each used once."""
import jax
import jax.numpy as jnp


@jax.jit
def breed(key, mother, father):
    k_cross, k_mutate, k_migrate = jax.random.split(key, 3)
    from_mother = jax.random.bernoulli(k_cross, 0.5, mother.shape)
    child = jnp.where(from_mother, mother, father)
    mutated = jax.random.bernoulli(k_mutate, 0.2, child.shape)
    return jnp.where(mutated, -child, child)


def main():
    return breed(jax.random.key(2), jnp.full(300, 1.0), jnp.full(300, 2.0))


# --- proof ---
genes = set(main().tolist())
assert genes == {1.0, -1.0, 2.0, -2.0}
