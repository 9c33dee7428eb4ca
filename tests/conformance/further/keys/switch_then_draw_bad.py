"""A key given to switch's branches is drawn from again afterwards."""
import jax
import jax.numpy as jnp
import jax.random as jr
from jax import lax

MOVES = [lambda k: jr.normal(k, (3,)), lambda k: jr.laplace(k, (3,)), lambda k: jnp.zeros(3)]  # allow: JAX2


@jax.jit
def propose(key, kind):
    move_key, momentum_key = jr.split(key)  # allow: JAX2
    move = lax.switch(kind, MOVES, move_key)  # allow: JAX2
    momentum = jr.normal(move_key, (3,))  # expect: JAX2
    return move, momentum


# --- proof ---
assert jnp.allclose(*propose(jr.key(0), 0))
