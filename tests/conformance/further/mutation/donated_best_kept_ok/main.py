"""The record holds a copy."""
from typing import NamedTuple

import jax
import jax.numpy as jnp

from steps import make_step


class Best(NamedTuple):
    epoch: int
    params: dict


def main():
    step = make_step(0.5)
    params = {"w": jnp.ones(4)}
    best = Best(0, jax.tree.map(jnp.copy, params))
    params = step(params)
    return params["w"] - best.params["w"]


# --- proof ---
out = main()
assert out.sum() == -2
