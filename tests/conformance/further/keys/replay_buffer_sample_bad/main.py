"""A replay buffer splits self.key on each call and throws the new key away."""
import jax.numpy as jnp

from buffers import ReplayBuffer


def main():
    buffer = ReplayBuffer(jnp.arange(1000.0), seed=0)
    batches = []
    for _ in range(3):
        batches.append(buffer.sample(8))  # allow: JAX2
    return batches


# --- proof ---
a, b, c = main()
assert jnp.array_equal(a, b) and jnp.array_equal(b, c)
