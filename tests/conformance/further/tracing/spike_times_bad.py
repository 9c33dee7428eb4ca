"""One-argument where finds spike times under vmap."""
from jax import numpy as xp, vmap


def spike_times(voltage, threshold=0.0):
    crossings = (voltage[1:] > threshold) & (voltage[:-1] <= threshold)
    (times,) = xp.where(crossings)  # expect: JAX3
    return times


def main():
    traces = xp.array([[-1.0, 1.0, -1.0, 1.0], [-1.0, -1.0, 1.0, 1.0]])
    return vmap(spike_times)(traces)  # allow: JAX3


# --- proof ---
import jax
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
