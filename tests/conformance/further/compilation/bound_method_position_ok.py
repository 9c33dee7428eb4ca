"""A bound method is jitted with a position that leaves self out."""
import jax
import jax.numpy as jnp


class Lattice:
    def __init__(self, coupling):
        self.coupling = coupling
        self.correlation = jax.jit(self._correlation, static_argnums=1)

    def _correlation(self, spins, distance):
        return self.coupling * jnp.mean(spins[distance:] * spins[:-distance])


def main():
    return Lattice(2.0).correlation(jnp.ones(6), 2)


# --- proof ---
assert main() == 2.0
