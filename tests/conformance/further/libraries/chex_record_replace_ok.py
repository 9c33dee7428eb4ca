"""A Chex dataclass is not frozen, so its field can be assigned."""
import chex
import jax.numpy as jnp


@chex.dataclass
class Inventory:
    stock: chex.Array
    day: int


def sell(inventory, demand):
    inventory.stock = inventory.stock - demand
    return inventory


def main():
    return sell(Inventory(stock=jnp.full(2, 5.0), day=0), 2.0).stock


# --- proof ---
assert main().tolist() == [3.0, 3.0]
