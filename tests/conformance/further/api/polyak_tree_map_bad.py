"""jax.tree_map is gone, and is reached through an alias of the package."""
import jax.numpy as jnp


def polyak(target, online, rate):
    import jax as backend
    return backend.tree_map(lambda t, o: t + rate * (o - t), target, online)  # expect: JAX9


def main():
    return polyak({"w": jnp.zeros(2)}, {"w": jnp.ones(2)}, 0.5)


# --- proof ---
import pytest

with pytest.raises(AttributeError, match="tree_map"):
    main()
