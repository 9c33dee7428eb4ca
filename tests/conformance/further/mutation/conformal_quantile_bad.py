"""sort() on a JAX array returns a copy, so the quantile is read from unsorted scores."""
import math

import jax
import jax.numpy as jnp


@jax.jit
def nonconformity(w, x, y):
    return jnp.abs(y - x @ w)


def calibrate(w, batches, alpha):
    scores = jnp.concatenate([nonconformity(w, x, y) for x, y in batches])
    scores.sort()  # expect: JAX4
    rank = math.ceil((len(scores) + 1) * (1 - alpha))
    return float(scores[min(rank, len(scores)) - 1])


def main():
    x = jnp.zeros((2, 2))
    batches = [(x, jnp.array([4.0, 3.0])), (x, jnp.array([2.0, 1.0]))]
    return calibrate(jnp.ones(2), batches, alpha=0.25)


# --- proof ---
assert main() == 1.0
