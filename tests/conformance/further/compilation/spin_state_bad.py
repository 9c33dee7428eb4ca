"""A plain dataclass of arrays goes into a jitted function without being a pytree."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp


@dataclass(frozen=True)
class Lattice:  # allow: JAX6
    angles: jax.Array
    coupling: float


def random_lattice(key, size):
    return Lattice(jax.random.uniform(key, (size, size), maxval=2 * jnp.pi), coupling=1.0)


@jax.jit
def energy(lattice):  # allow: JAX6
    bonds = sum(jnp.cos(lattice.angles - jnp.roll(lattice.angles, 1, axis)) for axis in (0, 1))
    return -lattice.coupling * bonds.mean()


def mean_energy(seed, replicas=4):
    lattices = [random_lattice(k, 4) for k in jax.random.split(jax.random.key(seed), replicas)]
    energies = [energy(lattice) for lattice in lattices]  # expect: JAX6
    return jnp.stack(energies).mean()


# --- proof ---
import pytest

with pytest.raises(TypeError, match="Lattice"):
    mean_energy(0)
