"""Replay storage built by tree.map holds JAX arrays, and add() assigns into it."""
import jax
import jax.numpy as jnp


class ReplayBuffer:
    def __init__(self, example, capacity):
        self.capacity = capacity
        self.count = 0
        self.storage = jax.tree.map(
            lambda leaf: jnp.zeros((capacity, *leaf.shape), leaf.dtype), example
        )

    def add(self, transition):
        slot = self.count % self.capacity
        for name, value in transition.items():
            self.storage[name][slot] = value  # expect: JAX4
        self.count += 1

    def sample(self, key, batch_size):
        rows = jax.random.randint(key, (batch_size,), 0, min(self.count, self.capacity))
        return {name: jnp.asarray(column[rows]) for name, column in self.storage.items()}


def main():
    transition = {"obs": jnp.ones(3), "reward": jnp.array(2.0)}
    buffer = ReplayBuffer(transition, capacity=4)
    buffer.add(transition)
    return buffer.sample(jax.random.key(0), 2)


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    main()
