"""The price and the variance of a Heston step are driven by the same key."""
import jax
import jax.numpy as jnp
from jax import random as jr


def shocks(key, paths):
    price_shock = jr.normal(key, (paths,))  # allow: JAX2
    variance_shock = jr.normal(key, (paths,))  # expect: JAX2
    return price_shock, variance_shock


@jax.jit
def heston_step(key, price, variance, dt):
    dz, dw = shocks(key, price.shape[0])  # allow: JAX2
    scale = jnp.sqrt(variance * dt)
    return price * (1 + scale * dz), variance + 2.0 * (0.04 - variance) * dt + 0.3 * scale * dw


def main():
    return heston_step(jr.key(11), jnp.full(2000, 100.0), jnp.full(2000, 0.04), 0.01)


# --- proof ---
correlation = jnp.corrcoef(*main())[0, 1]
assert correlation > 0.999
