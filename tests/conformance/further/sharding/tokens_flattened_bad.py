"""A sequence-split activation is flattened into the unsplit batch axis before it."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("chips",))
ACTIVATIONS = NamedSharding(mesh, P(None, "chips", None))


@jax.jit  # allow: JAX5
def to_tokens(hidden):
    batch, length, width = hidden.shape
    tokens = hidden.reshape(batch * length, width)  # expect: JAX5
    return jax.nn.gelu(tokens)  # allow: JAX5


def main():
    hidden = jax.device_put(jnp.ones((16, 512, 128)), ACTIVATIONS)
    return to_tokens(hidden)  # allow: JAX5


# --- proof ---
assert main().addressable_shards[0].data.shape == (8192, 128)
