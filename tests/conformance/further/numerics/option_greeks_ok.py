"""Integers reach the priced function, but the differentiated spot is made a float first."""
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


def greeks(contract, spot_cents, vol):
    spot = spot_cents
    spot /= 100
    delta, vega = jax.grad(call_price, argnums=(1, 2))(contract, spot, vol)
    return {"delta": delta, "vega": vega}


def main():
    return greeks(Contract(strike=105, maturity=1), spot_cents=10000, vol=0.2)


# --- proof ---
assert 0.3 < main()["delta"] < 0.7
