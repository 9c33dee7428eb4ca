"""The class with a jitted method is registered as a pytree after its definition."""
import jax


class Bond:
    def __init__(self, coupon, years):
        self.coupon, self.years = coupon, years

    @jax.jit
    def price(self, rate):
        return self.coupon * (1 - (1 + rate) ** -self.years) / rate


jax.tree_util.register_pytree_node(
    Bond, lambda bond: ((bond.coupon, bond.years), None), lambda _, leaves: Bond(*leaves)
)


def main():
    return Bond(5.0, 10.0).price(0.03)


# --- proof ---
assert 42 < main() < 43
