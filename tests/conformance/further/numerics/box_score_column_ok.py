"""The method reads a fifth column from an array that was transposed to have it."""
import jax.numpy as jnp


class Detections:
    def __init__(self):
        self.table = jnp.arange(24.0).reshape(6, 4).T

    def bottoms(self):
        return self.table[:, 3]

    def scores(self):
        return self.table[:, 4]


def main():
    found = Detections()
    return found.bottoms(), found.scores()


# --- proof ---
bottoms, scores = main()
assert (bottoms != scores).all()
