"""Two properties of a custom pytree give the same key, and two noise sources draw from them."""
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
        return jax.random.fold_in(self._key, 1)  # allow: JAX2

    @property
    def inhibition_key(self):
        return self.excitation_key  # allow: JAX2

    def moved(self, change):
        return Neurons(self.voltage + change, jax.random.fold_in(self._key, 0))


@jax.jit
def tick(cells):
    up = jax.random.exponential(cells.excitation_key, cells.voltage.shape)  # allow: JAX2
    down = jax.random.exponential(cells.inhibition_key, cells.voltage.shape)  # expect: JAX2
    return cells.moved(up - down)


def main():
    cells = Neurons(jnp.zeros(30), jax.random.key(16))
    for _ in range(4):
        cells = tick(cells)  # allow: JAX2
    return cells.voltage


# --- proof ---
assert jnp.abs(main()).max() < 1e-5
