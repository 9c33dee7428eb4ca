"""The best weights are kept in a record and then donated."""
from typing import NamedTuple

import jax.numpy as jnp

from steps import make_step


class Best(NamedTuple):
    epoch: int
    params: dict


def main():
    step = make_step(0.5)
    params = {"w": jnp.ones(4)}
    best = Best(0, dict(params))  # allow: JAX4
    params = step(params)  # allow: JAX4
    return params["w"] - best.params["w"]  # expect: JAX4


# --- proof ---
import pytest

with pytest.raises((RuntimeError, ValueError), match="deleted"):
    main()
