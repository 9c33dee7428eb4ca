"""The jitted function stores into its dict argument and returns the dict."""
import jax
import jax.numpy as jnp


@jax.jit
def centre(stats, batch):
    mean = batch.mean(axis=0)
    stats["mean"] = 0.9 * stats["mean"] + 0.1 * mean
    return batch - mean, stats


def main():
    stats = {"mean": jnp.zeros(2)}
    outputs = []
    for _ in range(3):
        centred, stats = centre(stats, jnp.ones((4, 2)))
        outputs.append(centred)
    return stats, outputs


# --- proof ---
assert jnp.allclose(main()[0]["mean"], 1 - 0.9**3)
