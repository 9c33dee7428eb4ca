"""One array of keys is sliced into two parts that do not overlap."""
import jax
import jax.numpy as jnp


def sine_task(key):
    amplitude, phase = jax.random.uniform(key, (2,), minval=0.1, maxval=3.0)
    return amplitude * jnp.sin(jnp.linspace(-5.0, 5.0, 10) + phase)


def main(seed=4):
    key = jax.random.PRNGKey(seed)
    keys = jax.random.split(key, 20)
    train = jax.vmap(sine_task)(keys[:16])
    test = jax.vmap(sine_task)(keys[16:])
    return train, test


# --- proof ---
train, test = main()
assert len(jnp.unique(jnp.concatenate([train, test]), axis=0)) == 20
