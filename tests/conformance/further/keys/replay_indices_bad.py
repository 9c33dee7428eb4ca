"""The buffer splits its stored key into locals, so each call samples the same rows."""
import jax
import jax.numpy as jnp
import numpy as np


class Seeded:
    def __init__(self, seed):
        self._rng = jax.random.PRNGKey(seed)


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
        _rng, index_rng = jax.random.split(self._rng)  # expect: JAX2
        rows = jax.random.randint(index_rng, (batch_size,), 0, filled)  # allow: JAX2
        return jnp.asarray(self.rewards)[rows]


# --- proof ---
buffer = ReplayBuffer(32, seed=0)
for i in range(32):
    buffer.add(i)
batches = {tuple(buffer.sample(5).tolist()) for _ in range(3)}
assert len(batches) == 1
