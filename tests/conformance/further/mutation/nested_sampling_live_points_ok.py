"""The live points are a Python list of the rows of a JAX array."""
from jax import numpy as jnp, random


def log_likelihood(points):
    return -0.5 * jnp.sum(points**2, axis=-1)


def draw_prior(key, n):
    return random.uniform(key, (n, 2), minval=-3.0, maxval=3.0)


def drain(key, n_live):
    live = [*draw_prior(key, n_live)]
    dead = []
    while len(live) > 1:
        scores = log_likelihood(jnp.asarray(live))
        worst = int(scores.argmin())
        dead.append(scores[worst])
        del live[worst]
    return jnp.stack(dead)


def main():
    return drain(random.key(0), 4)


# --- proof ---
assert (jnp.diff(main()) >= 0).all()
