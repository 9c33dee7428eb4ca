"""The clock is read by the caller and its value is an argument."""
from datetime import datetime

import jax
import jax.numpy as jnp

LAUNCH = datetime.now()


def seconds_since_launch():
    return (datetime.now() - LAUNCH).total_seconds()


def hotness(votes, posted_at, now):
    age = now - posted_at
    return votes / (age + 2.0) ** 1.5


score_all = jax.jit(jax.vmap(hotness, in_axes=(0, 0, None)))


def main():
    votes, posted_at = jnp.array([10.0, 50.0]), jnp.array([0.0, -4.0])
    return score_all(votes, posted_at, seconds_since_launch())


# --- proof ---
import time

before = main()
time.sleep(0.2)
assert jnp.all(main() < before)
