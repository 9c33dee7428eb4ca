"""The flag is never passed to the jitted function, or is bound by partial before jit."""
from functools import partial

import jax
import jax.numpy as jnp


def similarity(queries, documents, normalise=False):
    if normalise:
        queries = queries / jnp.linalg.norm(queries, axis=-1, keepdims=True)
        documents = documents / jnp.linalg.norm(documents, axis=-1, keepdims=True)
    return queries @ documents.T


fast_similarity = jax.jit(similarity)
fast_cosine = jax.jit(partial(similarity, normalise=True))


def main():
    queries, documents = jnp.ones((2, 4)), 2 * jnp.ones((3, 4))
    dots = fast_similarity(queries, documents)
    cosines = fast_cosine(queries, documents)
    return dots, cosines


# --- proof ---
dots, cosines = main()
assert jnp.allclose(dots, 8.0) and jnp.allclose(cosines, 1.0)
