"""The store goes into an NNX module under nnx.jit, which reaches the caller."""
import jax.numpy as jnp
from flax import nnx


class Stats(nnx.Module):
    def __init__(self):
        self.mean = nnx.BatchStat(jnp.zeros(()))


@nnx.jit
def centre(stats, x):
    stats.mean[...] = 0.5 * (stats.mean[...] + x.mean())
    return x - x.mean()


def main():
    stats = Stats()
    centred = centre(stats, jnp.ones(3))
    return centred, stats


# --- proof ---
assert main()[1].mean[...] == 0.5
