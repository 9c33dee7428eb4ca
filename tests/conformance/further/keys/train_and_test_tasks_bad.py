"""One key is split for the training tasks and split again for the test tasks."""
import jax
import jax.numpy as jnp


def sine_task(key):
    amplitude, phase = jax.random.uniform(key, (2,), minval=0.1, maxval=3.0)  # allow: JAX2
    return amplitude * jnp.sin(jnp.linspace(-5.0, 5.0, 10) + phase)


def main(seed=4):
    key = jax.random.PRNGKey(seed)
    train_keys = jax.random.split(key, 16)  # allow: JAX2
    test_keys = jax.random.split(key, 4)  # expect: JAX2
    train = jax.vmap(sine_task)(train_keys)  # allow: JAX2
    test = jax.vmap(sine_task)(test_keys)  # allow: JAX2
    return train, test


# --- proof ---
train, test = main()
assert jnp.allclose(train[:4], test)
