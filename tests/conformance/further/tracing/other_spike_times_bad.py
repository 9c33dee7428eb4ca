"""One-argument where lists the spikes of each trial under vmap."""
import jax
import jax.numpy as xp


def crossings(voltage, level, **padding):
    rising = (voltage[1:] > level) & (voltage[:-1] <= level)
    (times,) = xp.nonzero(rising, **padding)  # expect: JAX3
    return times


def first_spike(voltage):
    return crossings(voltage, 0.5)[0]  # allow: JAX3


def main():
    trials = xp.array([[0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]])
    return jax.vmap(first_spike)(trials)  # allow: JAX3


# --- proof ---
import pytest
from jax import errors

with pytest.raises(errors.ConcretizationTypeError):
    main()
