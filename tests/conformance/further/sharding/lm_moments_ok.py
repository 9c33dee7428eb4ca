"""Under Explicit axes a jitted optimizer init keeps the split of the weights."""
import jax
import numpy as np
import optax
from jax.sharding import AxisType, NamedSharding, PartitionSpec


class Trainer:
    def __init__(self, weights, lr=3e-4):
        self.mesh = jax.make_mesh((jax.device_count(),), ("fsdp",), (AxisType.Explicit,))
        rows = NamedSharding(self.mesh, PartitionSpec("fsdp", None))
        self.params = jax.device_put(weights, rows)
        self.tx = optax.adamw(lr, weight_decay=0.1)
        with jax.set_mesh(self.mesh):
            self.opt_state = jax.jit(self.tx.init)(self.params)


def main(vocab=1024, width=512):
    rng = np.random.default_rng(0)
    weights = {
        "embed": rng.normal(0, 0.02, (vocab, width)).astype(np.float32),
        "head": rng.normal(0, 0.02, (width, vocab)).astype(np.float32),
    }
    return Trainer(weights)


# --- proof ---
t = main()
assert t.opt_state[0].mu["embed"].addressable_shards[0].data.shape == (128, 512)
