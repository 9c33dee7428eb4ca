from contextlib import contextmanager

from jax import random as jrandom


class Seeded:
    def __init__(self, seed):
        self.rng = jrandom.key(seed)

    @contextmanager
    def randomness(self):
        following, current = jrandom.split(self.rng)  # expect: JAX2
        yield current  # allow: JAX2


class Buffer(Seeded):
    def __init__(self, rewards, **kwargs):
        super().__init__(**kwargs)
        self.rewards = rewards

    def sample(self, size):
        with self.randomness() as rng:  # allow: JAX2
            rows = jrandom.randint(rng, (size,), 0, len(self.rewards))  # allow: JAX2
        return self.rewards[rows]
