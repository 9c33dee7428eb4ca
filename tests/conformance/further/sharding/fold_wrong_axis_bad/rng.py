import jax.random as jr
from jax import lax


def per_shard(key, axis="model"):
    return jr.fold_in(key, lax.axis_index(axis))  # allow: JAX5|JAX2
