from dataclasses import dataclass
from typing import NamedTuple

import jax
import jax.numpy as jnp

from .base import Environment


@dataclass(frozen=True)
class Config:
    limit: float
    auto_reset: bool = True


class State(NamedTuple):
    angle: jax.Array
    spin: jax.Array


class Pole(Environment):
    def initial(self):
        return State(jnp.zeros(()), jnp.zeros(()))

    def transition(self, state, action):
        spin = state.spin + 0.1 * (jnp.sin(state.angle) + action)
        angle = state.angle + 0.1 * spin
        return State(angle, spin), jnp.abs(angle) > self.config.limit
