"""The model reads a fourth compartment from a state that has three."""
from jax import jit, lax
import jax.numpy as np


def initial_state(population, seeded, immune=100.0):
    return np.array([population - seeded - immune, seeded, immune])


def sir_rates(y, beta, gamma):
    infections = beta * y[0] * y[1] / y.sum()
    recoveries = gamma * y[1]
    return np.stack([-infections, infections - recoveries, recoveries])


@jit
def simulate(y0, beta, gamma):
    return lax.fori_loop(0, 30, lambda _, y: y + sir_rates(y, beta, gamma), y0)


def seed_summary(population=1000.0, seeded=5.0):
    y0 = initial_state(population, seeded)
    ever_infected = y0[2] + y0[3]  # expect: JAX7
    return ever_infected / population, simulate(y0, 0.4, 0.1)


# --- proof ---
share, final = seed_summary()
assert final.shape == (3,) and np.isclose(share, 0.2)  # the 100 immune people are counted twice
