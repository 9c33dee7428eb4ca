"""A helper in another module times any callable, and is given a jitted one."""
import jax
import jax.numpy as jnp

from stopwatch import measure


@jax.jit
def covariance(samples):
    return samples.T @ samples / len(samples)


def main():
    samples = jnp.ones((1500, 1500))
    return measure(lambda: covariance(samples))  # expect: JAX6


# --- proof ---
import time

# Note at each reading of the clock whether the latest result has been computed.
results, ready, original, clock = [], [], covariance, time.monotonic
covariance = lambda *args: (results.append(original(*args)), results[-1])[1]
time.monotonic = lambda: (ready.extend(r.is_ready() for r in jax.tree.leaves(results[-1:])[:1]), clock())[1]
main()
assert not ready[-1]
