"""The body closes over an array of keys and indexes it by the loop counter."""
import jax
import jax.numpy as jnp
from jax import lax, random


class Chain:
    def __init__(self, sites, moves):
        self.sites, self.moves = sites, moves

    def scramble(self, key):
        key = random.split(key, self.moves)

        def flip(i, spins):
            site = random.randint(key[i], (), 0, self.sites)
            return spins.at[site].multiply(-1)

        return lax.fori_loop(0, self.moves, flip, jnp.ones(self.sites, jnp.int32))


def main():
    return Chain(sites=64, moves=101).scramble(jax.random.key(12))


# --- proof ---
assert (main() == -1).sum() > 10
