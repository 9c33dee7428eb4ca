"""The branches of a switch share a key, and only one runs."""
import jax
import jax.numpy as jnp
import jax.random as jr
from jax import lax

MOVES = [lambda k: jr.normal(k, (3,)), lambda k: jr.laplace(k, (3,)), lambda k: jnp.zeros(3)]


@jax.jit
def propose(key, kind):
    move_key, momentum_key = jr.split(key)
    move = lax.switch(kind, MOVES, move_key)
    momentum = jr.normal(momentum_key, (3,))
    return move, momentum


# --- proof ---
assert not (jnp.allclose(*propose(jr.key(0), 0)))
