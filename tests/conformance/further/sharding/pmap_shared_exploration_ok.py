"""The key is broadcast, and a helper folds the device's index into it."""
import jax
import jax.numpy as jnp


def per_device(key):
    return jax.random.fold_in(key, jax.lax.axis_index("actors"))


def act(key, observations):
    noise = jax.random.normal(per_device(key), observations.shape)
    return jnp.tanh(observations + 0.3 * noise)


parallel_act = jax.pmap(act, axis_name="actors", in_axes=(None, 0))


def main():
    observations = jnp.zeros((jax.local_device_count(), 4, 2))
    return parallel_act(jax.random.PRNGKey(0), observations)


# --- proof ---
import numpy as np

blocks = np.asarray(main()).reshape(8, -1)
assert len(np.unique(blocks, axis=0)) == 8
