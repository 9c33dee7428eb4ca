"""A synthetic task: tell which cluster a noisy point came from."""

import jax
import jax.numpy as jnp

FEATURES = 16
CLASSES = 4
PADDING = -1


def make_centres(key):
    return jax.random.normal(key, (CLASSES, FEATURES))


def sample_batch(key, centres, size):
    """Points and their labels. The last row stands for the padding of a ragged batch."""
    label_key, noise_key = jax.random.split(key)
    labels = jax.random.randint(label_key, (size,), 0, CLASSES)
    points = centres[labels] + jax.random.normal(noise_key, (size, FEATURES))
    labels = labels.at[-1].set(PADDING)
    return points, labels


def jitter(key, points):
    """Augment the points with a little noise."""
    return points + 0.1 * jax.random.normal(key, jnp.shape(points))
