"""The field that sets the scan's length is not a leaf."""
import jax
import jax.numpy as jnp
from flax import struct


@struct.dataclass
class EnvParams:
    gravity: float = 9.8
    dt: float = 0.05
    max_steps: int = struct.field(pytree_node=False, default=5)
    frame_skip: int = struct.field(pytree_node=False, default=2)


def physics(state, torque, params):
    angle, speed = state
    speed = speed + params.dt * (params.gravity * jnp.sin(angle) + torque)
    return angle + params.dt * speed, speed


@jax.jit
def episode_return(gain, angle, params: EnvParams):
    def env_step(state, _):
        torque = -gain * state[0]
        for _ in range(params.frame_skip):
            state = physics(state, torque, params)
        return state, -state[0] ** 2

    _, rewards = jax.lax.scan(env_step, (angle, 0.0), None, params.max_steps)
    return rewards.sum()


def main():
    return episode_return(12.0, 0.1, EnvParams())


# --- proof ---
assert main() < 0
