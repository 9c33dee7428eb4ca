"""The matrix is a NumPy copy of a JAX array, so it can be incremented."""
import jax.numpy as jnp
import numpy as np


class ConfusionMatrix:
    def __init__(self, classes):
        self.counts = np.array(jnp.zeros((classes, classes), dtype=jnp.int32))

    def update(self, labels, logits):
        for truth, guess in zip(labels, jnp.argmax(logits, axis=-1).tolist()):
            self.counts[truth, guess] += 1


def main():
    matrix = ConfusionMatrix(2)
    matrix.update([0, 1, 1], jnp.array([[2.0, 1.0], [0.0, 1.0], [3.0, 1.0]]))
    return matrix.counts


# --- proof ---
assert main().tolist() == [[1, 0], [1, 1]]
