"""A Linen module builds a layer in a helper that __call__ reaches."""
import flax.linen as nn
import jax
import jax.numpy as jnp


class Decoder(nn.Module):
    vocabulary: int

    def add_head(self):
        self.head = nn.Dense(self.vocabulary)  # expect: JAX8

    @nn.compact
    def __call__(self, hidden):
        self.add_head()  # allow: JAX8
        return self.head(hidden)


def main():
    return Decoder(5).init(jax.random.key(0), jnp.ones(3))


# --- proof ---
import flax
import pytest

with pytest.raises(flax.errors.SetAttributeFrozenModuleError):
    main()
