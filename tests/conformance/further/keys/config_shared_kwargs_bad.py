"""A dict of keywords that holds a key builds two cells."""
import equinox as eqx


def build(key):
    options = dict(input_size=4, hidden_size=4, key=key)  # allow: JAX2
    backward = eqx.nn.GRUCell(**options)  # allow: JAX2
    forward = eqx.nn.GRUCell(**options)  # expect: JAX2
    return forward, backward


# --- proof ---
import jax.numpy as jnp
import jax.random as jr

a, b = build(jr.key(0))
assert jnp.array_equal(a.weight_hh, b.weight_hh)
