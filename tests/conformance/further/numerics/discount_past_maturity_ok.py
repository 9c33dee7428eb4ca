"""The loop reads past the end on purpose, with a fill value."""
import jax.numpy as jnp

YEARS = 4


def present_value(coupon):
    curve = 0.5 ** jnp.arange(YEARS)
    total = 0.0
    for year in range(1, YEARS + 1):
        total += coupon * curve.at[year].get(mode="fill", fill_value=0.0)
    return total


def main():
    return present_value(8.0)


# --- proof ---
assert main() == 4 + 2 + 1
