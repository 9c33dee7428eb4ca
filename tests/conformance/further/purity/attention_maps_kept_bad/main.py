"""A Linen layer appends its attention weights to a module-level list under jit."""
import jax
import jax.numpy as jnp

import layers

model = layers.Encoder(depth=2)


@jax.jit
def encode(variables, tokens):
    return model.apply(variables, tokens)  # allow: JAX1


def main():
    tokens = jnp.eye(4)
    variables = model.init(jax.random.key(0), tokens)
    layers.ATTENTION_MAPS.clear()
    encode(variables, tokens)
    return jnp.stack(layers.ATTENTION_MAPS).mean(axis=0)


# --- proof ---
import pytest

with pytest.raises(jax.errors.UnexpectedTracerError):
    main()
