"""The string option keeps its default, which jit never sees."""
import jax
import jax.numpy as jnp


@jax.jit
def blur(row, mode="edge"):
    padded = jnp.pad(row, 1, mode=mode)
    return (padded[:-2] + padded[1:-1] + padded[2:]) / 3


class Smoother:
    boundary = "edge"

    def __call__(self, row):
        return blur(row) if self.boundary == "edge" else row


def main():
    return Smoother()(jnp.ones(4))


# --- proof ---
assert jnp.allclose(main(), 1.0)
