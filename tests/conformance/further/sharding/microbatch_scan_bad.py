"""A split batch is reshaped into leading microbatches and scanned, which gathers it."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("data",))
CHUNKS, WIDTH = 4, 512


@jax.jit
def mean_loss(weights, batch):
    chunks = batch.reshape(CHUNKS, -1, WIDTH)  # allow: JAX5

    def accumulate(total, chunk):
        return total + jnp.mean(jnp.tanh(chunk @ weights) ** 2), None

    total, _ = jax.lax.scan(accumulate, 0.0, chunks)  # expect: JAX5
    return total / CHUNKS


def inputs():
    batch = jax.device_put(jnp.ones((4096, WIDTH)), NamedSharding(mesh, P("data", None)))
    return jnp.eye(WIDTH), batch


def main():
    return mean_loss(*inputs())  # allow: JAX5


# --- proof ---
assert main() > 0
assert "all-gather(" in mean_loss.lower(*inputs()).compile().as_text()
