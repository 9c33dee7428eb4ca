"""A row of a gradient is zeroed by slice assignment."""
import jax
import jax.numpy as jnp


def loss(params):
    return jnp.sum(params["embed"]["table"] ** 2)


def padded_grads(params):
    _, grads = jax.value_and_grad(loss)(params)
    embed = grads["embed"]
    embed["table"][0] = 0.0  # expect: JAX4
    return grads


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    padded_grads({"embed": {"table": jnp.ones((2, 2))}})
