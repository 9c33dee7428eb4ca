"""The state's shardings are worked out from eval_shape."""
import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax.sharding import Mesh
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("rows",))
rows, whole = (NamedSharding(mesh, spec) for spec in (P("rows"), P()))
tx = optax.chain(optax.clip_by_global_norm(1.0), optax.lion(1e-4))


def main():
    weights = jax.device_put(jnp.ones((1024, 1024)), rows)
    options = {}
    options["out_shardings"] = jax.tree.map(lambda s: rows if s.ndim else whole, jax.eval_shape(tx.init, weights))
    return jax.jit(tx.init, **options)(weights)


# --- proof ---
(moment,) = [leaf for leaf in jax.tree.leaves(main()) if leaf.ndim]
assert not (moment.addressable_shards[0].data.shape == (1024, 1024))
