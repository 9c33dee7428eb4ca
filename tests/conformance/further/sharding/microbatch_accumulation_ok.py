"""The microbatches are interleaved, so each stays split."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

MICROBATCHES, WIDTH = 8, 256
mesh = Mesh(np.array(jax.devices()), ("data",))


def loss(weights, rows):
    return jnp.mean(jnp.tanh(rows @ weights) ** 2)


@jax.jit
def accumulate(weights, batch):
    pieces = batch.reshape(-1, MICROBATCHES, WIDTH).swapaxes(0, 1)

    def add(total, rows):
        return total + jax.grad(loss)(weights, rows), None

    total, _ = jax.lax.scan(add, jnp.zeros_like(weights), pieces)
    return total / MICROBATCHES


def inputs():
    batch = jax.device_put(np.ones((4096, WIDTH), np.float32), NamedSharding(mesh, P("data")))
    return jnp.full((WIDTH, 16), 0.01), batch


def main():
    weights, batch = inputs()
    return accumulate(weights, batch)


# --- proof ---
main()
text = accumulate.lower(*inputs()).compile().as_text()
assert "all-gather(" not in text
