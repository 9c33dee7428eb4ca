"""Evolution strategies perturb each leaf of the parameters with the same key."""
import jax.numpy as jnp
from jax import random, tree_util as jtu


def perturb(params, key, sigma):
    def shake(leaf):
        return leaf + sigma * random.normal(key, leaf.shape)  # expect: JAX2

    return jtu.tree_map(shake, params)  # allow: JAX2


def main():
    params = {"actor": jnp.zeros((4, 4)), "critic": jnp.zeros((4, 4))}
    return [perturb(params, key, 0.1) for key in random.split(random.key(6), 3)]  # allow: JAX2


# --- proof ---
member = main()[0]
assert jnp.array_equal(member["actor"], member["critic"])
