"""A jitted function stores new statistics in its dict argument and does not return it."""
import jax
import jax.numpy as jnp


@jax.jit
def centre(stats, batch):
    mean = batch.mean(axis=0)
    stats["mean"] = 0.9 * stats["mean"] + 0.1 * mean  # expect: JAX4|JAX1
    return batch - mean


def main():
    stats = {"mean": jnp.zeros(2)}
    outputs = []
    for _ in range(3):
        centred = centre(stats, jnp.ones((4, 2)))  # allow: JAX4
        outputs.append(centred)
    return stats, outputs


# --- proof ---
assert not main()[0]["mean"].any()
