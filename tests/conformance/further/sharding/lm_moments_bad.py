"""A jitted optimizer init gives whole Adam moments for weights that are split."""
import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax.sharding import Mesh, NamedSharding, PartitionSpec


class Trainer:
    def __init__(self, weights, lr=3e-4):
        self.mesh = Mesh(np.array(jax.devices()), ("fsdp",))
        rows = NamedSharding(self.mesh, PartitionSpec("fsdp", None))
        self.params = jax.device_put(weights, rows)
        self.tx = optax.adamw(lr, weight_decay=0.1)
        self.opt_state = jax.jit(self.tx.init)(self.params)  # expect: JAX5

    def loss(self, tokens):
        logits = self.params["embed"][tokens[:-1]] @ self.params["head"]
        return -jnp.take_along_axis(jax.nn.log_softmax(logits), tokens[1:, None], 1).mean()


def main(vocab=1024, width=512):
    rng = np.random.default_rng(0)
    weights = {
        "embed": rng.normal(0, 0.02, (vocab, width)).astype(np.float32),
        "head": rng.normal(0, 0.02, (width, vocab)).astype(np.float32),
    }
    return Trainer(weights)  # allow: JAX5


# --- proof ---
t = main()
assert t.params["embed"].addressable_shards[0].data.shape == (128, 512)
assert t.opt_state[0].mu["embed"].addressable_shards[0].data.shape == (1024, 512)
