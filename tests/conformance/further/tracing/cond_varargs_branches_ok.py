"""A varargs branch and a named branch return the same triple."""
import jax
import jax.numpy as jnp
from jax import lax


def keep(*state):
    return state


def restart(position, momentum, age, fresh=0):
    if not fresh:
        momentum = jnp.zeros_like(momentum)
    return position, momentum, age * fresh


@jax.jit
def adaptive_restart(slope, *state):
    if len(state) != 3:
        raise TypeError("expected position, momentum and age")
    return lax.cond(jnp.vdot(slope, state[1]) > 0, restart, keep, *state)


# --- proof ---
import pytest
x = jnp.ones(2)
assert adaptive_restart(x, x, x, 4)[2] == 0 and adaptive_restart(-x, x, x, 4)[2] == 4
with pytest.raises(TypeError, match="expected"):
    adaptive_restart(x, x)
