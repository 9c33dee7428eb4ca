"""The placeholders of dict.fromkeys are all replaced before use."""
import jax.random as jr

STREAMS = ("process", "sensor")


def make_streams(key):
    streams = dict.fromkeys(STREAMS, key)
    streams.update(zip(STREAMS, jr.split(key, len(STREAMS))))
    return streams


def simulate(key, n):
    streams = make_streams(key)
    drift = jr.normal(streams["process"], (n,))
    error = jr.normal(streams["sensor"], (n,))
    return drift, drift + error


# --- proof ---
import jax.numpy as jnp

state, seen = simulate(jr.key(1), 5)
assert not (jnp.allclose(seen, 2 * state))
