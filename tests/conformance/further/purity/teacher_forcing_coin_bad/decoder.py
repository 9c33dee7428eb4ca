from random import random

import equinox as eqx
import jax.numpy as jnp


def use_teacher(ratio):
    return random() < ratio  # expect: JAX1


class Decoder(eqx.Module):
    cell: eqx.nn.GRUCell

    def __init__(self, *, key):
        self.cell = eqx.nn.GRUCell(3, 3, key=key)

    def __call__(self, targets):
        hidden = token = jnp.zeros(3)
        outputs = []
        for target in targets:
            hidden = self.cell(token, hidden)
            outputs.append(hidden)
            token = target if use_teacher(0.5) else hidden  # allow: JAX1
        return jnp.stack(outputs)
