"""The fixed point found by while_loop has an implicit derivative through custom_vjp."""
import jax
import jax.numpy as jnp
from jax import lax


def adjust(price, demand):
    return 0.5 * price + demand


@jax.custom_vjp
def equilibrium(demand):
    def unbalanced(price):
        return jnp.abs(adjust(price, demand) - price) > 1e-5

    return lax.while_loop(unbalanced, lambda price: adjust(price, demand), demand)


def forward(demand):
    price = equilibrium(demand)
    return price, (price, demand)


def backward(saved, cotangent):
    by_price, by_demand = jax.grad(adjust, argnums=(0, 1))(*saved)
    return (cotangent * by_demand / (1 - by_price),)


equilibrium.defvjp(forward, backward)


def main():
    return jax.grad(lambda demand: 3.0 * equilibrium(demand))(1.0)


# --- proof ---
assert main() == 6.0
