"""The warm-up call is waited for, but the timed calls are not."""
import time

import jax
import jax.numpy as jnp


@jax.jit
def propagate(matrix):
    return jnp.tanh(matrix @ matrix)


def seconds_per_step(matrix, steps):
    propagate(matrix).block_until_ready()
    start = time.perf_counter()  # allow: JAX6
    for _ in range(steps):
        matrix = propagate(matrix)  # expect: JAX6
    return (time.perf_counter() - start) / steps  # allow: JAX6


def main():
    return seconds_per_step(jnp.ones((1200, 1200)), 3)


# --- proof ---
# Note at each reading of the clock whether the latest result has been computed.
results, ready, original, clock = [], [], propagate, time.perf_counter
propagate = lambda *args: (results.append(original(*args)), results[-1])[1]
time.perf_counter = lambda: (ready.extend(r.is_ready() for r in jax.tree.leaves(results[-1:])[:1]), clock())[1]
main()
assert not ready[-1]
