"""Each round rebuilds its table of jitted kernels."""
from functools import partial

import jax
import jax.numpy as jnp


def gram(points, bandwidth):
    return jnp.exp(-((points[:, None] - points) ** 2) / bandwidth)


def build_bank():
    bank = {}
    for name, bandwidth in [("narrow", 0.1), ("wide", 2.0)]:
        bank[name] = jax.jit(partial(gram, bandwidth=bandwidth))  # expect: JAX6
    return bank


def main():
    points = jnp.linspace(0.0, 1.0, 4)
    for _ in range(3):
        bank = build_bank()  # allow: JAX6
        points = points + 0.1 * (bank["wide"](points) - bank["narrow"](points)).mean(1)  # allow: JAX6
    return points


# --- proof ---
traces, original = [], gram
gram = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 6
