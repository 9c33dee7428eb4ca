"""The step branches on a property that reads only a static field."""
import jax
import jax.numpy as jnp
from flax import struct


@struct.dataclass
class Episode:
    position: jax.Array
    clock: int
    horizon: int = struct.field(pytree_node=False, default=5)

    @property
    def truncated(self):
        return self.clock >= self.horizon

    @property
    def finite(self):
        return self.horizon > 0


@jax.jit
def step(episode, push):
    reward = -jnp.abs(episode.position)
    if episode.finite:
        reward = jnp.where(episode.truncated, 0.0, reward)
    return episode.replace(position=episode.position + push, clock=episode.clock + 1), reward


def main():
    return step(Episode(jnp.array(2.0), 0), 0.5)[1]


# --- proof ---
assert main() == -2.0
