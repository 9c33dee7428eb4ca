"""random.shuffle is the standard library's here."""
import jax.numpy as jnp

import random


def deal(seed, hands):
    random.seed(seed)
    deck = list(range(52))
    random.shuffle(deck)
    return jnp.array(deck).reshape(hands, -1)


def main():
    return deal(0, 4)


# --- proof ---
assert main().shape == (4, 13)
