"""A jitted function stores into its dict argument and returns something else."""
import jax
import jax.numpy as jnp


@jax.jit
def centre(stats, x):
    stats["mean"] = 0.5 * (stats["mean"] + x.mean())  # expect: JAX4|JAX1
    return x - x.mean()


def main():
    stats = {"mean": jnp.zeros(())}
    centred = centre(stats, jnp.ones(3))  # allow: JAX4
    return centred, stats


# --- proof ---
assert main()[1]["mean"] == 0
