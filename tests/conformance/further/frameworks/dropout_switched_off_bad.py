"""A helper sets a field of a nested Equinox layer, as one would in PyTorch."""
import equinox as eqx
import jax.numpy as jnp


class Head(eqx.Module):
    dropout: eqx.nn.Dropout

    def __call__(self, x):
        return self.dropout(x)


def for_evaluation(model):
    model.dropout.inference = True  # expect: JAX8
    return model


def main():
    model = Head(eqx.nn.Dropout(0.5))
    return for_evaluation(model)(jnp.ones(2))  # allow: JAX8


# --- proof ---
import pytest

with pytest.raises(AttributeError, match="inference"):
    main()
