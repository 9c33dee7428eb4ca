"""The one-argument where has a size, passed through a dict of options."""
from jax import numpy as xp, vmap

PADDING = {"size": 2, "fill_value": -1}


def spike_times(voltage, threshold=0.0):
    crossings = (voltage[1:] > threshold) & (voltage[:-1] <= threshold)
    (times,) = xp.where(crossings, **PADDING)
    return times


def main():
    traces = xp.array([[-1.0, 1.0, -1.0, 1.0], [-1.0, -1.0, 1.0, 1.0]])
    return vmap(spike_times)(traces)


# --- proof ---
assert main().tolist() == [[0, 2], [1, -1]]
