"""The result of tree_at is returned."""
import equinox as eqx
import jax.numpy as jnp
import jax.random as jr
from equinox import tree_at


def load_vectors(embedding: eqx.nn.Embedding, vectors):
    return tree_at(lambda layer: layer.weight, embedding, vectors)


def main():
    embedding = eqx.nn.Embedding(5, 3, key=jr.key(0))
    return load_vectors(embedding, jnp.ones((5, 3)))


# --- proof ---
assert (main().weight == 1).all()
