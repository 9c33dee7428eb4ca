"""tree_at is called as a statement, so the pretrained vectors are never loaded."""
import equinox as eqx
import jax.numpy as jnp
import jax.random as jr
from equinox import tree_at


def load_vectors(embedding: eqx.nn.Embedding, vectors):
    tree_at(lambda layer: layer.weight, embedding, vectors)  # expect: JAX4
    return embedding


def main():
    embedding = eqx.nn.Embedding(5, 3, key=jr.key(0))
    return load_vectors(embedding, jnp.ones((5, 3)))


# --- proof ---
assert not (main().weight == 1).any()
