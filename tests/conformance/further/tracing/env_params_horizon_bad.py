"""An int field of a struct dataclass is a leaf, and sets the length of a scan."""
import jax
import jax.numpy as jnp
from flax import struct


@struct.dataclass
class EnvParams:
    gravity: float = 9.8
    dt: float = 0.05
    max_steps: int = 5


def physics(state, torque, params):
    angle, speed = state
    speed = speed + params.dt * (params.gravity * jnp.sin(angle) + torque)
    return angle + params.dt * speed, speed


@jax.jit
def episode_return(gain, angle, params: EnvParams):
    def env_step(state, _):
        state = physics(state, -gain * state[0], params)
        return state, -state[0] ** 2

    _, rewards = jax.lax.scan(env_step, (angle, 0.0), None, params.max_steps)  # expect: JAX3
    return rewards.sum()


def main():
    return episode_return(12.0, 0.1, EnvParams())


# --- proof ---
import pytest

with pytest.raises((jax.errors.ConcretizationTypeError, jax.errors.TracerIntegerConversionError)):
    main()
