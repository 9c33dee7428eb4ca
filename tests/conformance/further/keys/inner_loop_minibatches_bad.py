"""The key is split once an epoch, and spent on each minibatch of the inner loop."""
import jax
import jax.numpy as jnp


def diffusion_times(key, batch):
    return jax.random.uniform(key, (batch.shape[0],))  # allow: JAX2


def run(key, batches, epochs):
    times = []
    for _ in range(epochs):
        key, epoch_key = jax.random.split(key)
        for batch in batches:
            if batch.shape[0] < 4:
                continue
            times.append(diffusion_times(epoch_key, batch))  # expect: JAX2
    return times


def main():
    batches = [jnp.ones((2, 3)), jnp.ones((4, 3)), jnp.zeros((4, 3))]
    return run(jax.random.key(19), batches, epochs=2)  # allow: JAX2


# --- proof ---
times = main()
assert len({tuple(t.tolist()) for t in times}) == 2
assert len(times) == 4
