"""The step is filter_jit, but inside it plain value_and_grad meets an MLP."""
import equinox as eqx
import jax
import jax.numpy as jnp

from critic import build


def score(critic, action):
    return critic(action) ** 2


@eqx.filter_jit
def improve(critic, action):
    return jax.value_and_grad(score)(critic, action)  # expect: JAX8


def main():
    return improve(build(jax.random.key(0)), jnp.ones(2))  # allow: JAX8


# --- proof ---
import pytest

with pytest.raises(TypeError, match="not a valid JAX type"):
    main()
