"""A jitted closure keeps its best energy in a nonlocal, which ends up holding a tracer."""
import jax
import jax.numpy as jnp


def lennard_jones(r):
    return 4.0 * (r**-12 - r**-6)


def make_probe():
    lowest = jnp.inf

    @jax.jit
    def probe(r):
        nonlocal lowest  # allow: JAX1
        energy = lennard_jones(r)
        lowest = jnp.minimum(lowest, energy)  # expect: JAX1
        return energy

    return probe, lambda: lowest


def main():
    probe, best = make_probe()
    for r in (1.0, 1.12, 1.5):
        probe(r)
    return best() + 1.0


# --- proof ---
import pytest

with pytest.raises(jax.errors.UnexpectedTracerError):
    main()
