"""The Optax noise transform keeps its key, and folds in a count that it advances."""
import jax.numpy as jnp
import optax

from langevin import add_thermal_noise


def main():
    tx = optax.chain(optax.scale(-0.1), add_thermal_noise(seed=3, scale=0.5))
    position = jnp.zeros(5)
    state, kicks = tx.init(position), []
    for _ in range(3):
        updates, state = tx.update(jnp.zeros(5), state)
        position = optax.apply_updates(position, updates)
        kicks.append(updates)
    return position, kicks


# --- proof ---
kicks = {tuple(kick.tolist()) for kick in main()[1]}
assert len(kicks) == 3
