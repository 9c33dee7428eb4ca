from contextlib import contextmanager

from jax import random as jrandom


class Seeded:
    def __init__(self, seed):
        self.rng = jrandom.key(seed)

    @contextmanager
    def randomness(self):
        following, current = jrandom.split(self.rng)
        yield current
        self.rng = following


class Buffer(Seeded):
    def __init__(self, rewards, **kwargs):
        super().__init__(**kwargs)
        self.rewards = rewards

    def sample(self, size):
        with self.randomness() as rng:
            rows = jrandom.randint(rng, (size,), 0, len(self.rewards))
        return self.rewards[rows]
