"""random.shuffle is JAX's here, and is gone."""
import jax.numpy as jnp
from jax import random


def deal(seed, hands):
    deck = random.shuffle(random.PRNGKey(seed), jnp.arange(52))  # expect: JAX9
    return deck.reshape(hands, -1)


def main():
    return deal(0, 4)


# --- proof ---
import pytest

with pytest.raises(AttributeError, match="shuffle"):
    main()
