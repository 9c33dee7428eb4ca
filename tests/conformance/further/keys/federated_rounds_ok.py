"""The inner fold repeats the same client numbers each round, but into a different parent."""
import jax
import jax.numpy as jnp


def stochastic_round(key, delta, levels=4):
    scaled = delta * levels
    return jnp.floor(scaled + jax.random.uniform(key, delta.shape)) / levels


def federate(root, weights, client_optima, rounds):
    uploads = []
    for rnd in range(rounds):
        received = []
        round_key = jax.random.fold_in(root, rnd)
        for cid, optimum in enumerate(client_optima):
            client_key = jax.random.fold_in(round_key, cid)
            received.append(stochastic_round(client_key, 0.5 * (optimum - weights)))
        uploads.append(jnp.stack(received))
        weights = weights + uploads[-1].mean(axis=0)
    return weights, uploads


# --- proof ---
_, uploads = federate(jax.random.key(0), jnp.zeros(24), [jnp.full(24, 0.25)] * 3, 2)
assert not any(jnp.array_equal(u[0], u[1]) for u in uploads)
