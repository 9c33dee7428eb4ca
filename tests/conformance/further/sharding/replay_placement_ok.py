"""A bare constraint on Explicit axes is an assertion about the layout."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp
from jax.sharding import AxisType, PartitionSpec as PS


@dataclass
class BufferConfig:
    capacity: int = 64
    obs_dim: int = 5


@jax.jit
def scale_rewards(fields, factor):
    for column in fields.values():
        jax.lax.with_sharding_constraint(column, PS("learner"))
    return {**fields, "reward": fields["reward"] * factor}


def main():
    cfg = BufferConfig()
    mesh = jax.make_mesh((8,), ("learner",), axis_types=(AxisType.Explicit,))
    with jax.set_mesh(mesh):
        fields = {
            "obs": jnp.zeros((cfg.capacity, cfg.obs_dim), out_sharding=PS("learner")),
            "reward": jnp.ones((cfg.capacity,), out_sharding=PS("learner")),
        }
        return scale_rewards(fields, 0.1)


# --- proof ---
assert main()["obs"].addressable_shards[0].data.shape == (8, 5)
