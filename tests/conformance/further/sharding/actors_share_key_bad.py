"""pmap broadcasts one key, so each device's actor explores in the same way."""
import jax
import jax.numpy as jnp


def explore(gain, key, observations):  # allow: JAX5|JAX2
    noise = jax.random.normal(key, observations.shape)  # expect: JAX5|JAX2
    return jnp.tanh(gain * observations) + 0.2 * noise  # allow: JAX5|JAX2


def main():
    act = jax.pmap(explore, axis_name="actors", in_axes=(None, None, 0))  # allow: JAX5|JAX2
    return act(0.5, jax.random.PRNGKey(11), jnp.zeros((8, 6)))  # allow: JAX5|JAX2


# --- proof ---
distinct = len({tuple(row) for row in main().tolist()})
assert distinct == 1
