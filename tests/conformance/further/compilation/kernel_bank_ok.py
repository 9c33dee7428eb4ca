"""A loop jits one partial for each bandwidth, once, and the rounds reuse them."""
from functools import partial

import jax
import jax.numpy as jnp


def gram(points, bandwidth):
    return jnp.exp(-((points[:, None] - points) ** 2) / bandwidth)


def build_bank():
    bank = {}
    for name, bandwidth in [("narrow", 0.1), ("wide", 2.0)]:
        bank[name] = jax.jit(partial(gram, bandwidth=bandwidth))
    return bank


def main():
    points = jnp.linspace(0.0, 1.0, 4)
    bank = build_bank()
    for _ in range(3):
        points = points + 0.1 * (bank["wide"](points) - bank["narrow"](points)).mean(1)
    return points


# --- proof ---
traces, original = [], gram
gram = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 2
