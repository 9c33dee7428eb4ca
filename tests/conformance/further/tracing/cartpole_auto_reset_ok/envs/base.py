import jax
import jax.numpy as jnp


class Environment:
    def __init__(self, config):
        self.config = config

    def step(self, state, action):
        state, done = self.transition(state, action)
        if self.config.auto_reset:
            state = jax.tree.map(lambda a, b: jnp.where(done, a, b), self.initial(), state)
        return state
