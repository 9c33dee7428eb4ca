"""The training objective."""

import jax
import jax.numpy as jnp
import optax
from data import PADDING


def mean_over(values, mask):
    return jnp.mean(values[mask])


def cross_entropy(model, points, labels):
    logits = jax.vmap(model)(points)
    losses = optax.softmax_cross_entropy_with_integer_labels(logits, jnp.maximum(labels, 0))
    return mean_over(losses, labels != PADDING)
