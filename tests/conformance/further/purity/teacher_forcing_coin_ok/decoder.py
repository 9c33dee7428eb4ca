from random import random

import equinox as eqx
import jax.numpy as jnp


def use_teacher(ratio):
    return random() < ratio


class Decoder(eqx.Module):
    cell: eqx.nn.GRUCell

    def __init__(self, *, key):
        self.cell = eqx.nn.GRUCell(3, 3, key=key)

    def __call__(self, targets, coins):
        hidden = token = jnp.zeros(3)
        outputs = []
        for target, coin in zip(targets, coins):
            hidden = self.cell(token, hidden)
            outputs.append(hidden)
            token = jnp.where(coin, target, hidden)
        return jnp.stack(outputs)
