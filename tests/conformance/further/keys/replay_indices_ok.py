"""The sampling method never assigns a key; an inherited property advances it on each read."""
import jax
import jax.numpy as jnp
import numpy as np


class Seeded:
    def __init__(self, seed):
        self._rng = jax.random.PRNGKey(seed)

    @property
    def rng(self):
        self._rng, out = jax.random.split(self._rng)
        return out


class ReplayBuffer(Seeded):
    def __init__(self, capacity, seed):
        super().__init__(seed)
        self.rewards = np.zeros(capacity, np.float32)
        self.count = 0

    def add(self, reward):
        self.rewards[self.count % len(self.rewards)] = reward
        self.count += 1

    def sample(self, batch_size):
        filled = min(self.count, len(self.rewards))
        rows = jax.random.randint(self.rng, (batch_size,), 0, filled)
        return jnp.asarray(self.rewards)[rows]


# --- proof ---
buffer = ReplayBuffer(32, seed=0)
for i in range(32):
    buffer.add(i)
batches = {tuple(buffer.sample(5).tolist()) for _ in range(3)}
assert len(batches) == 3
