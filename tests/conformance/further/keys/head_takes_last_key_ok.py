"""zip stops before the last key, which is left for the head."""
import equinox as eqx
import jax.random as jr


class Tower(eqx.Module):
    blocks: list
    head: eqx.nn.Linear

    def __init__(self, key):
        keys = jr.split(key, 4)
        self.blocks = [eqx.nn.Linear(8, 8, key=k) for _, k in zip(range(3), keys)]
        self.head = eqx.nn.Linear(8, 8, key=keys[-1])


# --- proof ---
import jax.numpy as jnp

tower = Tower(jr.key(0))
assert not (jnp.array_equal(tower.head.weight, tower.blocks[-1].weight))
