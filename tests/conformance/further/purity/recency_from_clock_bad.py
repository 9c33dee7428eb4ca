"""The age of each post is measured against a clock that is read once, at trace time."""
from datetime import datetime

import jax
import jax.numpy as jnp

LAUNCH = datetime.now()


def seconds_since_launch():
    return (datetime.now() - LAUNCH).total_seconds()  # expect: JAX1


def hotness(votes, posted_at):
    age = seconds_since_launch() - posted_at  # allow: JAX1
    return votes / (age + 2.0) ** 1.5


score_all = jax.jit(jax.vmap(hotness))


def main():
    votes, posted_at = jnp.array([10.0, 50.0]), jnp.array([0.0, -4.0])
    return score_all(votes, posted_at)


# --- proof ---
import time

before = main()
time.sleep(0.2)
assert jnp.array_equal(before, main())
