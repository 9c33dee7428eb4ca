"""Each leaf folds a number made from its path into the shared key."""
import jax
import jax.random as jr

import zlib


def perturb(key, params, sigma=0.1):
    def one(path, leaf):
        name = jax.tree_util.keystr(path)
        if "bias" in name:
            return leaf
        return leaf + sigma * jr.normal(jr.fold_in(key, zlib.crc32(name.encode()) >> 1), leaf.shape)
    return jax.tree.map_with_path(one, params)


# --- proof ---
import jax.numpy as jnp

out = perturb(jr.key(0), {"q": jnp.zeros(4), "k": jnp.zeros(4), "bias": jnp.zeros(4)})
assert not (jnp.array_equal(out["q"], out["k"]))
