"""Positions are mapped; the action that indexes the list is a Python int."""
import jax
import jax.numpy as jnp

from gridworld import GridWorld

env = GridWorld(3)


def backup(values, position):
    def q_value(action):
        target, reward = env.step(position, action)
        return reward + 0.9 * values[target[0], target[1]]

    return jnp.stack(list(map(q_value, range(env.num_actions)))).max()


@jax.jit
def sweep(values):
    cells = jnp.indices(values.shape).reshape(2, -1).T
    return jax.vmap(backup, (None, 0))(values, cells).reshape(values.shape)


def main():
    return sweep(sweep(jnp.zeros((env.size, env.size))))


# --- proof ---
assert jnp.isclose(main()[2, 2], 1.9)
