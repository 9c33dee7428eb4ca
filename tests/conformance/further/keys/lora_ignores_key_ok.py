"""The initialiser makes a fixed key only when it is given none."""
import jax
from jax.nn import initializers


def init_adapter(width, rank, key=None):
    if key is None:
        key = jax.random.key(0)
    down = initializers.he_normal()(key, (width, rank))
    up = initializers.zeros(key, (rank, width))
    return {"down": down, "up": up}


def main():
    names = ("query", "value")
    keys = jax.random.split(jax.random.key(13), len(names))
    return {name: init_adapter(8, 2, key) for name, key in zip(names, keys)}


# --- proof ---
adapters = main()
assert (adapters["query"]["down"] != adapters["value"]["down"]).all()
