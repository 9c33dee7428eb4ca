"""The result is waited for through a method caller before the clock is read."""
import operator
import time
from functools import partial
import jax
import jax.numpy as jnp


@jax.jit
def factor(a):
    return {"gram": a.T @ a, "trace": jnp.trace(a)}


wait = partial(jax.tree.map, operator.methodcaller("block_until_ready"))


def main():
    a = jnp.eye(4)
    wait(factor(a))
    start = time.perf_counter()
    out = factor(a)
    wait(out)
    return out, time.perf_counter() - start


# --- proof ---
out, seconds = main()
assert all(leaf.is_ready() for leaf in out.values()) and seconds > 0 and out["trace"] == 4
