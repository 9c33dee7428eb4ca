"""The key is named in two draws, on branches that exclude each other."""
import jax
import jax.numpy as jnp
from jax import random as jr


def shocks(key, paths, heavy_tails=False):
    if heavy_tails:
        return tuple(jr.t(key, 4.0, (2, paths)))
    both = jr.normal(key, (2, paths))
    return both[0], both[1]


@jax.jit
def heston_step(key, price, variance, dt):
    dz, dw = shocks(key, price.shape[0])
    scale = jnp.sqrt(variance * dt)
    return price * (1 + scale * dz), variance + 2.0 * (0.04 - variance) * dt + 0.3 * scale * dw


def main():
    return heston_step(jr.key(11), jnp.full(2000, 100.0), jnp.full(2000, 0.04), 0.01)


# --- proof ---
correlation = jnp.corrcoef(*main())[0, 1]
assert abs(correlation) < 0.1
