import jax


class Seeded:
    def __init__(self, seed):
        self._key = jax.random.PRNGKey(seed)

    @property
    def key(self):
        self._key, subkey = jax.random.split(self._key)
        return subkey


class ReplayBuffer(Seeded):
    def __init__(self, rewards, seed):
        super().__init__(seed)
        self.rewards = rewards

    def sample(self, size):
        rows = jax.random.randint(self.key, (size,), 0, len(self.rewards))
        return self.rewards[rows]
