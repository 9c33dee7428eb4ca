"""A slice of a bias in an initialised Linen tree is assigned in place."""
import flax.linen as nn
import jax
import jax.numpy as jnp

HIDDEN = 4


def open_forget_gate(params):
    bias = jnp.asarray(params["bias"])
    bias[HIDDEN : 2 * HIDDEN] = 1.0  # expect: JAX4
    params["bias"] = bias
    return params


def main():
    gates = nn.Dense(4 * HIDDEN)
    variables = gates.init(jax.random.key(0), jnp.ones(3))
    return open_forget_gate(variables["params"])  # allow: JAX4


# --- proof ---
import pytest

with pytest.raises(TypeError, match="immutable"):
    main()
