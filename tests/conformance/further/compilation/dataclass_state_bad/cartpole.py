from dataclasses import dataclass

import jax
import jax.numpy as jnp


@dataclass(frozen=True)
class State:
    angle: jax.Array
    speed: jax.Array


def reset():
    return State(jnp.zeros(()), jnp.zeros(()))
