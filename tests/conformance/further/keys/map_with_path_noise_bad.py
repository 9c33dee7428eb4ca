"""Each leaf is perturbed with the same key."""
import jax
import jax.random as jr


def perturb(key, params, sigma=0.1):
    def one(path, leaf):  # allow: JAX2
        name = jax.tree_util.keystr(path)
        if "bias" in name:
            return leaf
        return leaf + sigma * jr.normal(key, leaf.shape)  # expect: JAX2
    return jax.tree.map_with_path(one, params)  # allow: JAX2


# --- proof ---
import jax.numpy as jnp

out = perturb(jr.key(0), {"q": jnp.zeros(4), "k": jnp.zeros(4), "bias": jnp.zeros(4)})
assert jnp.array_equal(out["q"], out["k"])
