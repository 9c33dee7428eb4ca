"""The microbatch axis is made second and then swapped to the front, so the split survives."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("data",))
CHUNKS, WIDTH = 4, 512


@jax.jit
def mean_loss(weights, batch):
    chunks = batch.reshape(-1, CHUNKS, WIDTH).swapaxes(0, 1)

    def accumulate(total, chunk):
        return total + jnp.mean(jnp.tanh(chunk @ weights) ** 2), None

    total, _ = jax.lax.scan(accumulate, 0.0, chunks)
    return total / CHUNKS


def inputs():
    batch = jax.device_put(jnp.ones((4096, WIDTH)), NamedSharding(mesh, P("data", None)))
    return jnp.eye(WIDTH), batch


def main():
    return mean_loss(*inputs())


# --- proof ---
assert main() > 0
assert "all-gather(" not in mean_loss.lower(*inputs()).compile().as_text()
