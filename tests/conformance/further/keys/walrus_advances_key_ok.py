"""An assignment expression advances the key on each pass."""
from jax import random


def noise_levels(key, sigmas):
    levels = []
    for sigma in sigmas:
        key = (pair := random.split(key))[0]
        levels.append(sigma * random.normal(pair[1]))
    return levels


def main():
    return noise_levels(random.key(5), [1.0, 1.0, 1.0])


# --- proof ---
import numpy as np
assert np.unique(main()).size == 3
