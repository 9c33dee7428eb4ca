import jax


class Seeded:
    def __init__(self, seed):
        self._key = jax.random.PRNGKey(seed)  # allow: JAX2

    @property
    def key(self):
        _, subkey = jax.random.split(self._key)  # expect: JAX2
        return subkey  # allow: JAX2


class ReplayBuffer(Seeded):
    def __init__(self, rewards, seed):
        super().__init__(seed)
        self.rewards = rewards

    def sample(self, size):
        rows = jax.random.randint(self.key, (size,), 0, len(self.rewards))  # allow: JAX2
        return self.rewards[rows]
