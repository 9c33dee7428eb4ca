"""Each leaf gets its own key from a tree of the same structure."""
import jax


def keys_like(key, tree):
    structure = jax.tree.structure(tree)
    return structure.unflatten(list(jax.random.split(key, structure.num_leaves)))


def privatise(key, grads, sigma):
    key = keys_like(key, grads)
    return jax.tree.map(lambda g, key: g + sigma * jax.random.normal(key, g.shape), grads, key)


# --- proof ---
import jax.numpy as jnp
import numpy as np
noisy = privatise(jax.random.key(0), {"a": jnp.zeros(2), "b": [jnp.zeros(2)]}, 1.0)
assert np.unique(jax.tree.leaves(noisy)).size == 4
