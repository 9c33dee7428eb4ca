"""The three-entry state gains a compartment before its fourth entry is read."""
from jax import jit, lax
import jax.numpy as np


def initial_state(population, seeded, immune=100.0):
    return np.array([population - seeded - immune, seeded, immune])


def seir_rates(y, beta, sigma, gamma):
    exposures = beta * y[0] * y[2] / y.sum()
    onsets, recoveries = sigma * y[1], gamma * y[2]
    return np.stack([-exposures, exposures - onsets, onsets - recoveries, recoveries])


@jit
def simulate(y0, beta, sigma, gamma):
    return lax.fori_loop(0, 30, lambda _, y: y + seir_rates(y, beta, sigma, gamma), y0)


def seed_summary(population=1000.0, seeded=5.0):
    y0 = initial_state(population, seeded)
    y0 = np.insert(y0, 1, 0.0)
    ever_infected = y0[2] + y0[3]
    return ever_infected / population, simulate(y0, 0.4, 0.2, 0.1)


# --- proof ---
share, final = seed_summary()
assert final.shape == (4,) and np.isclose(share, 0.105)
