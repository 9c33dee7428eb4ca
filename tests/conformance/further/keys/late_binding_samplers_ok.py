"""Each closure binds its subkey as a default."""
import jax.random as jr


def priors(key):
    table = {}
    for name, k in zip(("slope", "offset"), jr.split(key)):
        table[name] = lambda n, k=k: jr.normal(k, (n,))
    return table


def main():
    table = priors(jr.key(0))
    slope = table["slope"](5)
    offset = table["offset"](5)
    return slope, offset


# --- proof ---
import jax.numpy as jnp

assert not (jnp.array_equal(*main()))
