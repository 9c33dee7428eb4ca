"""A dict comprehension hands one key to the initializer for every adapted matrix."""
import jax
import jax.numpy as jnp
from jax.nn import initializers

TARGETS = ("query", "key", "value")


def init_adapters(key, weights, rank=2):
    init = initializers.he_uniform()
    down = {name: init(key, (weights[name].shape[0], rank)) for name in TARGETS}  # expect: JAX2
    up = {name: jnp.zeros((rank, weights[name].shape[1])) for name in TARGETS}
    return down, up


def merge(weights, down, up, alpha=1.0):
    return {name: weights[name] + alpha * down[name] @ up[name] for name in TARGETS}


# --- proof ---
down, _ = init_adapters(jax.random.key(0), {name: jnp.eye(4) for name in TARGETS})
assert jnp.array_equal(down["query"], down["value"])
