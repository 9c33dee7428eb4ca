"""The spot price is written as an integer, and the delta is taken with respect to it."""
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax.scipy.stats import norm


class Contract(NamedTuple):
    strike: float
    maturity: float


def call_price(contract, spot, vol, rate=0.03):
    spread = vol * jnp.sqrt(contract.maturity)
    d1 = (jnp.log(spot / contract.strike) + rate * contract.maturity) / spread + spread / 2
    discount = jnp.exp(-rate * contract.maturity)
    return spot * norm.cdf(d1) - contract.strike * discount * norm.cdf(d1 - spread)


def greeks(contract, spot, vol):
    delta, vega = jax.grad(call_price, argnums=(1, 2))(contract, spot, vol)  # expect: JAX7
    return {"delta": delta, "vega": vega}


def main():
    return greeks(Contract(strike=105.0, maturity=0.5), spot=100, vol=0.2)  # allow: JAX7


# --- proof ---
import pytest

with pytest.raises(TypeError, match="int"):
    main()
