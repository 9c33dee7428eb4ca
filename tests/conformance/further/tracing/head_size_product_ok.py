"""The flattened size is computed with NumPy and math from the shape of a tracer."""
import math

import jax
import jax.numpy as jnp
import numpy as np


def merge_heads(x):
    *leading, heads, depth = x.shape
    width = int(np.prod(np.array([heads, depth])))
    return x.reshape(*leading, width) / math.sqrt(np.shape(x)[-1])


def compiled(function):
    return jax.jit(function)


@compiled
def project(x, kernel):
    return merge_heads(x) @ kernel


def main():
    return project(jnp.ones((2, 3, 4)), jnp.ones(12))


# --- proof ---
assert main().tolist() == [6.0, 6.0]
