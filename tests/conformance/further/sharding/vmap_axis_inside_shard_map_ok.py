"""One collective names a vmap axis and a mesh axis, each bound by a different caller."""
import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import Mesh
from jax.sharding import PartitionSpec as P


def centre(example):
    return example - lax.pmean(example, ("local", "devices"))


def main():
    mesh = Mesh(np.asarray(jax.devices()), ("devices",))
    per_shard = jax.vmap(centre, axis_name="local")
    run = jax.shard_map(per_shard, mesh=mesh, in_specs=P("devices"), out_specs=P("devices"), check_vma=False)
    return jax.jit(run)(jnp.arange(16.0))


# --- proof ---
assert np.allclose(main(), np.arange(16.0) - 7.5)
