"""A method reads a fifth column from an array made with four."""
import jax.numpy as jnp


class Detections:
    def __init__(self):
        self.table = jnp.arange(24.0).reshape(6, 4)

    def bottoms(self):
        return self.table[:, 3]

    def scores(self):
        return self.table[:, 4]  # expect: JAX7


def main():
    found = Detections()
    return found.bottoms(), found.scores()  # allow: JAX7


# --- proof ---
bottoms, scores = main()
assert (bottoms == scores).all()
