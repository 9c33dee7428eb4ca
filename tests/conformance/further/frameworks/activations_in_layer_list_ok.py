"""The model with bare functions is partitioned, and only its arrays go through jax.jit."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Classifier(eqx.Module):
    layers: list

    def __init__(self, key):
        first, second = jax.random.split(key)
        self.layers = [eqx.nn.Linear(3, 4, key=first), jax.nn.relu, eqx.nn.Linear(4, 2, key=second)]

    def __call__(self, x):
        for layer in self.layers:
            x = layer(x)
        return x


def main():
    model = Classifier(jax.random.key(0))
    arrays, rest = eqx.partition(model, eqx.is_array)
    predict = jax.jit(lambda m, x: eqx.combine(m, rest)(x).argmax())
    return predict(arrays, jnp.ones(3))


# --- proof ---
assert main() in (0, 1)
