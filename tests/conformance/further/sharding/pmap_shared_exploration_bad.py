"""pmap broadcasts the key, so the actors on all devices explore alike."""
import jax
import jax.numpy as jnp


def act(key, observations):  # allow: JAX5|JAX2
    noise = jax.random.normal(key, observations.shape)  # expect: JAX5|JAX2
    return jnp.tanh(observations + 0.3 * noise)  # allow: JAX5|JAX2


parallel_act = jax.pmap(act, axis_name="actors", in_axes=(None, 0))  # allow: JAX5|JAX2


def main():
    observations = jnp.zeros((jax.local_device_count(), 4, 2))
    return parallel_act(jax.random.PRNGKey(0), observations)  # allow: JAX5|JAX2


# --- proof ---
import numpy as np

blocks = np.asarray(main()).reshape(8, -1)
assert blocks.std() > 0 and len(np.unique(blocks, axis=0)) == 1
