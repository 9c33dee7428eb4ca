"""The iterator is created inside the scan body, so next() is replayed properly."""
import jax
import jax.numpy as jnp


def block(hidden, layer):
    weights = iter(layer)
    hidden = hidden * next(weights)
    hidden = hidden + next(weights)
    return hidden * next(weights, 1.0), None


def main():
    layers = (jnp.array([2.0, 3.0]), jnp.array([1.0, -1.0]))
    return jax.lax.scan(block, 1.0, layers)[0]


# --- proof ---
assert main() == 8
