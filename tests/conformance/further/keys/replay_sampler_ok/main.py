"""The buffer's key is replaced by a context manager around each sample."""
import jax.numpy as jnp

from replay import Buffer


def main():
    buffer = Buffer(jnp.arange(1000.0), seed=4)
    return [buffer.sample(8) for _ in range(3)]


# --- proof ---
batches = {tuple(batch.tolist()) for batch in main()}
assert len(batches) == 3
