"""sort() is called on a list collected from JAX results, which sorts in place."""
import math

import jax
import jax.numpy as jnp


@jax.jit
def nonconformity(w, x, y):
    return jnp.abs(y - x @ w)


def calibrate(w, batches, alpha):
    scores = sum((nonconformity(w, x, y).tolist() for x, y in batches), [])
    scores.sort()
    rank = math.ceil((len(scores) + 1) * (1 - alpha))
    return float(scores[min(rank, len(scores)) - 1])


def main():
    x = jnp.zeros((2, 2))
    batches = [(x, jnp.array([4.0, 3.0])), (x, jnp.array([2.0, 1.0]))]
    return calibrate(jnp.ones(2), batches, alpha=0.25)


# --- proof ---
assert main() == 4.0
