"""A mapped action indexes a Python list in the environment's module."""
import jax
import jax.numpy as jnp

from gridworld import GridWorld

env = GridWorld(3)


def backup(values, position):
    def q_value(action):
        target, reward = env.step(position, action)  # allow: JAX3
        return reward + 0.9 * values[target[0], target[1]]

    return jax.vmap(q_value)(jnp.arange(env.num_actions)).max()  # allow: JAX3


@jax.jit
def sweep(values):
    cells = jnp.indices(values.shape).reshape(2, -1).T
    return jax.vmap(backup, (None, 0))(values, cells).reshape(values.shape)


def main():
    return sweep(sweep(jnp.zeros((env.size, env.size))))


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerIntegerConversionError):
    main()
