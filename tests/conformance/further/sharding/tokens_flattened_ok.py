"""The split axis leads the merge, so the flattened tokens stay split."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("chips",))
ACTIVATIONS = NamedSharding(mesh, P("chips", None, None))


@jax.jit
def to_tokens(hidden):
    batch, length, width = hidden.shape
    tokens = hidden.reshape(batch * length, width)
    return jax.nn.gelu(tokens)


def main():
    hidden = jax.device_put(jnp.ones((16, 512, 128)), ACTIVATIONS)
    return to_tokens(hidden)


# --- proof ---
assert main().addressable_shards[0].data.shape == (1024, 128)
