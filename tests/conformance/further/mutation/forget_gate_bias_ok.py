"""The assignment replaces an entry of the parameter dict, not part of an array."""
import flax.linen as nn
import jax
import jax.numpy as jnp

HIDDEN = 4


def open_forget_gate(params):
    bias = jnp.asarray(params["bias"])
    params["bias"] = bias.at[HIDDEN : 2 * HIDDEN].set(1.0)
    return params


def main():
    gates = nn.Dense(4 * HIDDEN)
    variables = gates.init(jax.random.key(0), jnp.ones(3))
    return open_forget_gate(variables["params"])


# --- proof ---
assert main()["bias"].sum() == HIDDEN
