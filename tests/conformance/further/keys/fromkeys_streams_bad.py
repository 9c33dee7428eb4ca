"""dict.fromkeys gives every stream the same key."""
import jax.random as jr

STREAMS = ("process", "sensor")


def make_streams(key):
    streams = dict.fromkeys(STREAMS, key)  # allow: JAX2
    return streams  # allow: JAX2


def simulate(key, n):
    streams = make_streams(key)  # allow: JAX2
    drift = jr.normal(streams["process"], (n,))  # allow: JAX2
    error = jr.normal(streams["sensor"], (n,))  # expect: JAX2
    return drift, drift + error


# --- proof ---
import jax.numpy as jnp

state, seen = simulate(jr.key(1), 5)
assert jnp.allclose(seen, 2 * state)
