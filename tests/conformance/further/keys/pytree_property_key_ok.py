"""The pytree's two properties derive different keys from the stored one."""
import jax
import jax.numpy as jnp


@jax.tree_util.register_pytree_node_class
class Neurons:
    def __init__(self, voltage, key):
        self.voltage, self._key = voltage, key

    def tree_flatten(self):
        return (self.voltage, self._key), None

    @classmethod
    def tree_unflatten(cls, _, leaves):
        return cls(*leaves)

    @property
    def excitation_key(self):
        return jax.random.fold_in(self._key, 1)

    @property
    def inhibition_key(self):
        return jax.random.fold_in(self._key, 2)

    def moved(self, change):
        return Neurons(self.voltage + change, jax.random.fold_in(self._key, 0))


@jax.jit
def tick(cells):
    up = jax.random.exponential(cells.excitation_key, cells.voltage.shape)
    down = jax.random.exponential(cells.inhibition_key, cells.voltage.shape)
    return cells.moved(up - down)


def main():
    cells = Neurons(jnp.zeros(30), jax.random.key(16))
    for _ in range(4):
        cells = tick(cells)
    return cells.voltage


# --- proof ---
assert main().std() > 1
