"""tree_map is taken from jax.tree_util, where it still is, through a like alias."""
import jax.numpy as jnp


def polyak(target, online, rate):
    import jax.tree_util as backend
    return backend.tree_map(lambda t, o: t + rate * (o - t), target, online)


def main():
    return polyak({"w": jnp.zeros(2)}, {"w": jnp.ones(2)}, 0.5)


# --- proof ---
assert main()["w"].tolist() == [0.5, 0.5]
