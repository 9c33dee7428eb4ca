"""A method of a plain class is jitted, so self is a traced argument."""
import jax


class Bond:
    def __init__(self, coupon, years):
        self.coupon, self.years = coupon, years

    @jax.jit
    def price(self, rate):  # allow: JAX6
        return self.coupon * (1 - (1 + rate) ** -self.years) / rate


def main():
    return Bond(5.0, 10.0).price(0.03)  # expect: JAX6


# --- proof ---
import pytest

with pytest.raises(TypeError, match="abstract array"):
    main()
