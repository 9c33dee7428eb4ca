"""A fori_loop body picks its site with a key that it closes over."""
import jax
import jax.numpy as jnp
from jax import lax, random


class Chain:
    def __init__(self, sites, moves):
        self.sites, self.moves = sites, moves

    def scramble(self, key):
        def flip(i, spins):  # allow: JAX2
            site = random.randint(key, (), 0, self.sites)  # expect: JAX2
            return spins.at[site].multiply(-1)

        return lax.fori_loop(0, self.moves, flip, jnp.ones(self.sites, jnp.int32))  # allow: JAX2


def main():
    return Chain(sites=64, moves=101).scramble(jax.random.key(12))  # allow: JAX2


# --- proof ---
assert (main() == -1).sum() == 1
