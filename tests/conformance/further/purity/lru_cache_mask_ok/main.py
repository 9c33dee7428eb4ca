"""The cache holds NumPy arrays."""
import jax
import jax.numpy as jnp

from masks import causal


@jax.jit
def prefix_sum(x):
    return causal(len(x)) @ x


@jax.jit
def prefix_mean(x):
    return causal(len(x)) @ x / jnp.arange(1, len(x) + 1)


def main():
    return prefix_sum(jnp.ones(3)), prefix_mean(jnp.ones(3))


# --- proof ---
out = main()
assert out[1].tolist() == [1, 1, 1]
