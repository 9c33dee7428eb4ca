"""One partition rule names an axis that the mesh from another module lacks."""
import jax
import jax.numpy as jnp
from jax.sharding import NamedSharding, PartitionSpec as P

from topology import Parallelism, build_mesh


def place_mlp(params, mesh):
    up = NamedSharding(mesh, P(None, "tensor"))
    down = NamedSharding(mesh, P("model", None))  # expect: JAX5
    return jax.device_put(params, {"up": up, "down": down})  # allow: JAX5


@jax.jit
def mlp(params, x):
    return jax.nn.gelu(x @ params["up"]) @ params["down"]


def main():
    mesh = build_mesh(Parallelism())
    params = place_mlp({"up": jnp.ones((4, 16)), "down": jnp.ones((16, 4))}, mesh)  # allow: JAX5
    x = jax.device_put(jnp.ones((6, 4)), NamedSharding(mesh, P("data")))
    return mlp(params, x)


# --- proof ---
import pytest

with pytest.raises(ValueError, match="model"):
    main()
