"""jit returns a registered container whose item assignment is its own."""
import jax
import jax.numpy as jnp


@jax.tree_util.register_pytree_node_class
class Table:
    def __init__(self, columns):
        self.columns = dict(columns)

    def __setitem__(self, name, column):
        self.columns[name] = column

    def tree_flatten(self):
        return tuple(self.columns.values()), tuple(self.columns)

    @classmethod
    def tree_unflatten(cls, names, columns):
        return cls(zip(names, columns))


def main():
    table = jax.jit(lambda x: Table({"x": x, "square": x * x}))(jnp.arange(3.0))
    table["weight"] = jnp.ones(3)
    return table


# --- proof ---
assert list(main().columns) == ["x", "square", "weight"]
