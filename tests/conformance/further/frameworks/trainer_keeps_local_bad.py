"""A method binds the new optimiser state to a local name instead of the attribute."""
import jax.numpy as jnp
import optax


class Trainer:
    def __init__(self, params):
        self.params = params
        self.tx = optax.adamw(0.1)
        self.opt_state = self.tx.init(params)

    def step(self, grads):
        updates, opt_state = self.tx.update(grads, self.opt_state, self.params)  # expect: JAX8
        self.params = optax.apply_updates(self.params, updates)


def main():
    trainer = Trainer(jnp.ones(2))
    for _ in range(3):
        trainer.step(2 * trainer.params)  # allow: JAX8
    return trainer.opt_state


# --- proof ---
assert main()[0].count == 0
