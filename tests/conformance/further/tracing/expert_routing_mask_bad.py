"""Tokens are gathered for each expert with a mask that the router computes."""
import jax
import jax.numpy as jnp
from flax import linen as nn


class Experts(nn.Module):
    count: int = 2

    @nn.compact
    def __call__(self, tokens):
        gates = nn.softmax(nn.Dense(self.count, name="router")(tokens))
        assignment = gates.argmax(-1)
        out = jnp.zeros_like(tokens)
        for e in range(self.count):
            chosen = assignment == e
            expert = nn.Dense(tokens.shape[-1], name=f"expert_{e}")
            out = out.at[chosen].set(expert(tokens[chosen]))  # expect: JAX3
        return out * gates.max(-1, keepdims=True)


def main():
    model = Experts()
    tokens = jnp.arange(8.0).reshape(4, 2)
    variables = model.init(jax.random.key(0), tokens)
    forward = jax.jit(model.apply)
    return forward(variables, tokens)


# --- proof ---
import pytest

with pytest.raises(jax.errors.NonConcreteBooleanIndexError):
    main()
