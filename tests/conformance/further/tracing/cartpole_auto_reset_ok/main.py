"""The step branches on a frozen config field and selects the reset with `where`."""
import jax
import jax.numpy as jnp

from envs.pole import Config, Pole, State


def main():
    env = Pole(Config(limit=0.2))
    states = State(angle=jnp.array([0.0, 0.5]), spin=jnp.zeros(2))
    return jax.vmap(env.step)(states, jnp.array([1.0, 1.0]))


# --- proof ---
assert jnp.allclose(main().angle, jnp.array([0.01, 0.0]))
