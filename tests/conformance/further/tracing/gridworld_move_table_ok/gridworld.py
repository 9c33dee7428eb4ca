import jax.numpy as jnp

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


class GridWorld:
    def __init__(self, size):
        self.size = size
        self.num_actions = len(MOVES)

    def step(self, position, action):
        offset = jnp.array(MOVES[action])
        position = jnp.clip(position + offset, 0, self.size - 1)
        return position, jnp.all(position == self.size - 1).astype(jnp.float32)
