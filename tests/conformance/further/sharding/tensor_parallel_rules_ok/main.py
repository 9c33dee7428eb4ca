"""The specs hold logical names, which a helper maps to mesh axes."""
import jax
import jax.numpy as jnp
from jax.sharding import PartitionSpec as P

from topology import build_mesh, named_sharding


def place_mlp(params, mesh):
    up = named_sharding(mesh, P("model", "hidden"))
    down = named_sharding(mesh, P("hidden", "model"))
    return jax.device_put(params, {"up": up, "down": down})


@jax.jit
def mlp(params, x):
    return jax.nn.gelu(x @ params["up"]) @ params["down"]


def main():
    mesh = build_mesh()
    params = place_mlp({"up": jnp.ones((4, 16)), "down": jnp.ones((16, 4))}, mesh)
    x = jax.device_put(jnp.ones((6, 4)), named_sharding(mesh, P("batch", "model")))
    return mlp(params, x)


# --- proof ---
assert main().shape == (6, 4)
