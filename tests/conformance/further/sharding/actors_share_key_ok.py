"""pmap broadcasts one key, and a helper folds in the device's index."""
import jax
import jax.numpy as jnp


def for_this_device(key):
    return jax.random.fold_in(key, jax.lax.axis_index("actors"))


def explore(gain, key, observations):
    key = for_this_device(key)
    noise = jax.random.normal(key, observations.shape)
    return jnp.tanh(gain * observations) + 0.2 * noise


def main():
    act = jax.pmap(explore, axis_name="actors", in_axes=(None, None, 0))
    return act(0.5, jax.random.PRNGKey(11), jnp.zeros((8, 6)))


# --- proof ---
distinct = len({tuple(row) for row in main().tolist()})
assert distinct == 8
