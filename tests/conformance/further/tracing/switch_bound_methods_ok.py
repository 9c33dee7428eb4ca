"""Bound methods and a callable object serve as branches; self is not an operand."""
import jax
import jax.numpy as jnp
from jax import lax


class Market:
    def __init__(self, fee):
        self.fee = fee

    def buy(self, cash, held, price):
        cost = price + self.fee if self.fee else price
        return cash - cost, held + 1

    @staticmethod
    def hold(*operands):
        return operands[:2]

    def __call__(self, cash, held, price):
        return cash + held * price, jnp.zeros_like(held)


def main():
    market = Market(fee=0.5)
    trade = jax.jit(lambda action, *book: lax.switch(action, [market.buy, market.hold, market], *book))
    return [trade(action, 10.0, 2, 3.0) for action in range(3)]


# --- proof ---
import numpy as np
assert np.allclose(main(), [[6.5, 3], [10, 2], [16, 0]])
assert Market(fee=0).buy(10.0, 2, 3.0) == (7, 3)
