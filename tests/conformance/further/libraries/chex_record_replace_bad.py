"""The result of a Chex dataclass's replace is dropped."""
import chex
import jax.numpy as jnp


@chex.dataclass
class Inventory:
    stock: chex.Array
    day: int


def sell(inventory, demand):
    inventory.replace(stock=inventory.stock - demand)  # expect: JAX4
    return inventory


def main():
    return sell(Inventory(stock=jnp.full(2, 5.0), day=0), 2.0).stock


# --- proof ---
assert main().tolist() == [5.0, 5.0]
