"""A plain-looking class is registered as a pytree by its base class."""
from dataclasses import dataclass

import jax
import jax.numpy as jnp


class State:
    def __init_subclass__(cls):
        jax.tree_util.register_pytree_node(
            cls, lambda obj: (tuple(vars(obj).values()), None), lambda _, leaves: cls(*leaves)
        )


@dataclass(frozen=True)
class Lattice(State):
    angles: jax.Array
    coupling: float


def random_lattice(key, size):
    return Lattice(jax.random.uniform(key, (size, size), maxval=2 * jnp.pi), coupling=1.0)


@jax.jit
def energy(lattice):
    bonds = sum(jnp.cos(lattice.angles - jnp.roll(lattice.angles, 1, axis)) for axis in (0, 1))
    return -lattice.coupling * bonds.mean()


def mean_energy(seed, replicas=4):
    lattices = [random_lattice(k, 4) for k in jax.random.split(jax.random.key(seed), replicas)]
    energies = [energy(lattice) for lattice in lattices]
    return jnp.stack(energies).mean()


# --- proof ---
assert jnp.isfinite(mean_energy(0))
