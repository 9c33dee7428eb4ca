"""A list of layers holds bare activation functions, and the model goes through jax.jit."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Classifier(eqx.Module):
    layers: list

    def __init__(self, key):
        first, second = jax.random.split(key)
        self.layers = [eqx.nn.Linear(3, 4, key=first), jax.nn.relu, eqx.nn.Linear(4, 2, key=second)]  # allow: JAX8

    def __call__(self, x):
        for layer in self.layers:
            x = layer(x)
        return x


def main():
    model = Classifier(jax.random.key(0))
    predict = jax.jit(lambda m, x: m(x).argmax())  # allow: JAX8
    return predict(model, jnp.ones(3))  # expect: JAX8


# --- proof ---
import pytest

with pytest.raises(TypeError, match="abstract array"):
    main()
