"""A property on the base class advances the key each time that it is read."""
import jax.numpy as jnp

from buffers import ReplayBuffer


def main():
    buffer = ReplayBuffer(jnp.arange(1000.0), seed=0)
    batches = []
    for _ in range(3):
        batches.append(buffer.sample(8))
    return batches


# --- proof ---
a, b, c = main()
assert not jnp.array_equal(a, b) and not jnp.array_equal(b, c)
