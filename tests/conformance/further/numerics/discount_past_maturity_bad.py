"""A loop from one to the number of years reads past the end of the curve."""
import jax.numpy as jnp

YEARS = 4


def present_value(coupon):
    curve = 0.5 ** jnp.arange(YEARS)
    total = 0.0
    for year in range(1, YEARS + 1):
        total += coupon * curve[year]  # expect: JAX7
    return total


def main():
    return present_value(8.0)


# --- proof ---
assert main() == 4 + 2 + 1 + 1
