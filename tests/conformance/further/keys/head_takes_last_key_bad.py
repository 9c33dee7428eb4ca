"""The head takes the last key, which the last block had."""
import equinox as eqx
import jax.random as jr


class Tower(eqx.Module):
    blocks: list
    head: eqx.nn.Linear

    def __init__(self, key):
        keys = jr.split(key, 3)  # allow: JAX2
        self.blocks = [eqx.nn.Linear(8, 8, key=k) for _, k in zip(range(3), keys)]  # allow: JAX2
        self.head = eqx.nn.Linear(8, 8, key=keys[-1])  # expect: JAX2


# --- proof ---
import jax.numpy as jnp

tower = Tower(jr.key(0))
assert jnp.array_equal(tower.head.weight, tower.blocks[-1].weight)
