"""The loss is fetched only after the clock has been read."""
import time

import jax
import jax.numpy as jnp


@jax.jit
def factorise(factor, ratings):
    error = factor @ factor.T - ratings
    return factor - 1e-4 * error @ factor, jnp.mean(error**2)


def main():
    factor, ratings, log = jnp.ones((1000, 1000)), jnp.eye(1000), []
    for epoch in range(2):
        tic = time.time()  # allow: JAX6
        factor, loss = factorise(factor, ratings)  # expect: JAX6
        toc = time.time()  # allow: JAX6
        report = f"epoch {epoch}: loss {float(loss):.3f}"
        log.append(f"{report} in {toc - tic:.3f} s")  # allow: JAX6
    return log


# --- proof ---
# Note at each reading of the clock whether the latest result has been computed.
results, ready, original, clock = [], [], factorise, time.time
factorise = lambda *args: (results.append(original(*args)), results[-1])[1]
time.time = lambda: (ready.extend(r.is_ready() for r in jax.tree.leaves(results[-1:])[:1]), clock())[1]
main()
assert not ready[-1]
