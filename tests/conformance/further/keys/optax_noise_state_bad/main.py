"""A custom Optax transform keeps its key and draws from it at each update."""
import jax.numpy as jnp
import jax.random as jr
import optax

from noise import langevin


def main():
    tx = optax.chain(langevin(jr.key(0), 0.1), optax.sgd(1.0))  # allow: JAX2
    params = {"w": jnp.zeros(3)}
    state, moves = tx.init(params), []
    for _ in range(2):
        updates, state = tx.update({"w": jnp.ones(3)}, state, params)  # allow: JAX2
        params = optax.apply_updates(params, updates)
        moves.append(updates["w"])
    return moves


# --- proof ---
assert jnp.array_equal(*main())
