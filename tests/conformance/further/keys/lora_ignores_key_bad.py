"""An adapter's initialiser overwrites the key it is given with a fixed one."""
import jax
from jax.nn import initializers


def init_adapter(width, rank, key=None):
    key = jax.random.key(0)  # expect: JAX2
    down = initializers.he_normal()(key, (width, rank))  # allow: JAX2
    up = jax.numpy.zeros((rank, width))
    return {"down": down, "up": up}


def main():
    names = ("query", "value")
    keys = jax.random.split(jax.random.key(13), len(names))  # allow: JAX2
    return {name: init_adapter(8, 2, key) for name, key in zip(names, keys)}  # allow: JAX2


# --- proof ---
adapters = main()
assert (adapters["query"]["down"] == adapters["value"]["down"]).all()
