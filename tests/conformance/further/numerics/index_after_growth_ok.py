"""The array has grown by the time the larger index is used."""
import jax.numpy as jnp


def main():
    knots = jnp.linspace(0.0, 1.0, 3)
    for _ in range(2):
        knots = jnp.append(knots, knots[-1] + 1)
    basis = jnp.ones((2, 5)).T
    edges, heights = jnp.histogram(knots, bins=4)[::-1]
    return knots[4], basis[4, 1], edges[4], heights[3]


if __name__ == "__main__":
    summary = main()


# --- proof ---
assert [float(value) for value in summary] == [3, 1, 3, 1]
