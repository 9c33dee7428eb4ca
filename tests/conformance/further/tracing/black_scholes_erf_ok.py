"""math is called only on arguments that grad does not differentiate."""
import math

import jax
import jax.numpy as jnp
from jax.scipy.special import erf


def normal_cdf(x):
    return 0.5 * (1.0 + erf(x / math.sqrt(2.0)))


def call_price(spot, strike, rate, vol, years):
    spread = vol * math.sqrt(years)
    d1 = (jnp.log(spot / strike) + (rate + vol**2 / 2) * years) / spread
    discount = math.exp(-rate * years)
    return spot * normal_cdf(d1) - strike * discount * normal_cdf(d1 - spread)


def main():
    delta = jax.grad(call_price)
    return delta(100.0, 100.0, 0.05, 0.2, 1.0)


# --- proof ---
assert jnp.isclose(main(), 0.6368, atol=1e-3)
