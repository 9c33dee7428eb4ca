"""A context manager times a block that only dispatches its work."""
import time
from contextlib import contextmanager

import jax
import jax.numpy as jnp


@contextmanager
def timed(label, report):
    start = time.perf_counter()  # allow: JAX6
    yield
    report[label] = time.perf_counter() - start  # allow: JAX6


@jax.jit
def two_hops(adjacency):
    return {"paths": adjacency @ adjacency}


def main():
    report, adjacency = {}, jnp.ones((1500, 1500))
    with timed("two hops", report):  # allow: JAX6
        counts = two_hops(adjacency)  # expect: JAX6
    return counts, report


# --- proof ---
# Note at each reading of the clock whether the latest result has been computed.
results, ready, original, clock = [], [], two_hops, time.perf_counter
two_hops = lambda *args: (results.append(original(*args)), results[-1])[1]
time.perf_counter = lambda: (ready.extend(r.is_ready() for r in jax.tree.leaves(results[-1:])[:1]), clock())[1]
main()
assert not ready[-1]
