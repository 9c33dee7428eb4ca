"""The new state of SGD with momentum is thrown away on each step."""
import jax
import jax.numpy as jnp
import optax

from tuning import optimiser


def main():
    tx, depth = optimiser(), jnp.zeros(())
    state = tx.init(depth)
    for _ in range(3):
        updates, _ = tx.update(jax.grad(lambda d: -d)(depth), state)  # expect: JAX8
        depth = optax.apply_updates(depth, updates)
    return depth


# --- proof ---
assert main() == 3.0  # With momentum it would be 1 + 1.5 + 1.75.
