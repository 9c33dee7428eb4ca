"""nonzero gets its size through keyword arguments built from a shape."""
import jax
import jax.numpy as xp


def crossings(voltage, level, **padding):
    rising = (voltage[1:] > level) & (voltage[:-1] <= level)
    (times,) = xp.nonzero(rising, **padding)
    return times


def first_spike(voltage):
    return crossings(voltage, 0.5, size=voltage.size // 2, fill_value=-1)[0]


def main():
    trials = xp.array([[0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]])
    return jax.vmap(first_spike)(trials)


# --- proof ---
assert main().tolist() == [0, 1]
