"""A classifier with one hidden layer."""

import equinox as eqx
import jax
import jax.numpy as jnp


class Classifier(eqx.Module):
    hidden: eqx.nn.Linear
    head: eqx.nn.Linear

    def __init__(self, features, width, classes, *, key):
        hidden_key, head_key = jax.random.split(key)
        self.hidden = eqx.nn.Linear(features, width, key=hidden_key)
        self.head = eqx.nn.Linear(width, classes, key=head_key)

    def __call__(self, point):
        return self.head(jax.nn.gelu(self.hidden(limit_norm(point, 8.0))))


def limit_norm(x, limit):
    norm = jnp.linalg.norm(x)
    return x * jnp.minimum(1.0, limit / norm)
