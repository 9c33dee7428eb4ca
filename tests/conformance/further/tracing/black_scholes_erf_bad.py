"""The normal CDF calls math.erf on a differentiated value."""
import math

import jax
import jax.numpy as jnp


def normal_cdf(x):
    return 0.5 * (1.0 + math.erf(x / math.sqrt(2.0)))  # expect: JAX3


def call_price(spot, strike, rate, vol, years):
    spread = vol * math.sqrt(years)
    d1 = (jnp.log(spot / strike) + (rate + vol**2 / 2) * years) / spread
    discount = math.exp(-rate * years)
    return spot * normal_cdf(d1) - strike * discount * normal_cdf(d1 - spread)  # allow: JAX3


def main():
    delta = jax.grad(call_price)
    return delta(100.0, 100.0, 0.05, 0.2, 1.0)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
