"""A flag with a default is traced as soon as a caller passes it."""
import jax
import jax.numpy as jnp


def similarity(queries, documents, normalise=False):
    if normalise:  # expect: JAX3
        queries = queries / jnp.linalg.norm(queries, axis=-1, keepdims=True)
        documents = documents / jnp.linalg.norm(documents, axis=-1, keepdims=True)
    return queries @ documents.T


fast_similarity = jax.jit(similarity)  # allow: JAX3


def main():
    queries, documents = jnp.ones((2, 4)), 2 * jnp.ones((3, 4))
    dots = fast_similarity(queries, documents)
    cosines = fast_similarity(queries, documents, normalise=True)  # allow: JAX3
    return dots, cosines


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
