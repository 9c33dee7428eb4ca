"""The client loop folds in the round number only, so all clients of a round share a key."""
import jax
import jax.numpy as jnp


def stochastic_round(key, delta, levels=4):
    scaled = delta * levels
    return jnp.floor(scaled + jax.random.uniform(key, delta.shape)) / levels  # allow: JAX2


def federate(root, weights, client_optima, rounds):
    uploads = []
    for rnd in range(rounds):
        received = []
        for optimum in client_optima:  # allow: JAX2
            client_key = jax.random.fold_in(root, rnd)  # allow: JAX2
            received.append(stochastic_round(client_key, 0.5 * (optimum - weights)))  # expect: JAX2
        uploads.append(jnp.stack(received))
        weights = weights + uploads[-1].mean(axis=0)
    return weights, uploads


# --- proof ---
_, uploads = federate(jax.random.key(0), jnp.zeros(24), [jnp.full(24, 0.25)] * 3, 2)
assert all(jnp.array_equal(u[0], u[1]) for u in uploads)
