"""The tree.map body closes over the key, but folds in each leaf's own number."""
import jax.numpy as jnp
from jax import random, tree_util as jtu


def perturb(params, key, sigma):
    def shake(leaf, number):
        return leaf + sigma * random.normal(random.fold_in(key, number), leaf.shape)

    layout = jtu.tree_structure(params)
    return jtu.tree_map(shake, params, layout.unflatten(range(layout.num_leaves)))


def main():
    params = {"actor": jnp.zeros((4, 4)), "critic": jnp.zeros((4, 4))}
    return [perturb(params, key, 0.1) for key in random.split(random.key(6), 3)]


# --- proof ---
member = main()[0]
assert (member["actor"] != member["critic"]).all()
