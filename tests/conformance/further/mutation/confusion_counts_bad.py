"""A confusion matrix made by jnp.zeros is incremented in place."""
import jax.numpy as jnp


class ConfusionMatrix:
    def __init__(self, classes):
        self.counts = jnp.zeros((classes, classes), dtype=jnp.int32)

    def update(self, labels, logits):
        for truth, guess in zip(labels, jnp.argmax(logits, axis=-1).tolist()):
            self.counts[truth, guess] += 1  # expect: JAX4


def main():
    matrix = ConfusionMatrix(2)
    matrix.update([0, 1, 1], jnp.array([[2.0, 1.0], [0.0, 1.0], [3.0, 1.0]]))  # allow: JAX4
    return matrix.counts


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    main()
