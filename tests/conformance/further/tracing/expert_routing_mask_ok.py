"""Tokens are gathered with a NumPy mask of positions, known while tracing."""
import jax
import jax.numpy as jnp
import numpy as np
from flax import linen as nn


class Experts(nn.Module):
    count: int = 2

    @nn.compact
    def __call__(self, tokens):
        gates = nn.softmax(nn.Dense(self.count, name="router")(tokens))
        assignment = np.arange(tokens.shape[0]) % self.count
        out = jnp.zeros_like(tokens)
        for e in range(self.count):
            chosen = assignment == e
            expert = nn.Dense(tokens.shape[-1], name=f"expert_{e}")
            out = out.at[chosen].set(expert(tokens[chosen]))
        return out * gates.max(-1, keepdims=True)


def main():
    model = Experts()
    tokens = jnp.arange(8.0).reshape(4, 2)
    variables = model.init(jax.random.key(0), tokens)
    forward = jax.jit(model.apply)
    return forward(variables, tokens)


# --- proof ---
assert main().shape == (4, 2)
