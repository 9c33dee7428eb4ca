"""The method binds the new state to a local name and stores it through another method."""
import jax.numpy as jnp
import optax


class Trainer:
    def __init__(self, params):
        self.params = params
        self.tx = optax.adamw(0.1)
        self.opt_state = self.tx.init(params)

    def commit(self, opt_state):
        self.opt_state = opt_state

    def step(self, grads):
        updates, opt_state = self.tx.update(grads, self.opt_state, self.params)
        self.params = optax.apply_updates(self.params, updates)
        self.commit(opt_state)


def main():
    trainer = Trainer(jnp.ones(2))
    for _ in range(3):
        trainer.step(2 * trainer.params)
    return trainer.opt_state


# --- proof ---
assert main()[0].count == 3
