"""One short spec covers a whole dict of arrays of different ranks."""
import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P


def shard_loss(params, batch):
    error = batch["x"] @ params["w"] + params["b"] - batch["y"]
    return {"loss": lax.pmean(jnp.mean(error**2), "dp"), "error": error}


def main():
    mesh = Mesh(np.array(jax.devices()), ("dp",))
    run = jax.shard_map(shard_loss, mesh=mesh, in_specs=(P(), P("dp")), out_specs={"error": P("dp"), "loss": P()})
    return run({"w": jnp.ones(2), "b": jnp.zeros(())}, {"x": jnp.ones((8, 2)), "y": jnp.zeros(8)})


# --- proof ---
out = main()
assert out["loss"] == 4 and out["error"].shape == (8,)
