"""The state thrown away on each step is that of plain SGD, which has none."""
import jax
import jax.numpy as jnp
import optax

from tuning import optimiser


def main():
    tx, depth = optimiser(), jnp.zeros(())
    state = tx.init(depth)
    for _ in range(3):
        updates, _ = tx.update(jax.grad(lambda d: -d)(depth), state)
        depth = optax.apply_updates(depth, updates)
    return depth


# --- proof ---
assert main() == 3.0
assert not jax.tree.leaves(optimiser().init(jnp.zeros(())))
