"""The schedule object reads the count that Optax gives it."""
import jax
import jax.numpy as jnp
import optax


class Halving:
    def __init__(self, rate):
        self.rate = rate

    def __call__(self, count):
        rate = self.rate
        rate *= 0.5 ** (count + 1)
        return rate


tx = optax.sgd(Halving(1.0))


@jax.jit
def step(w, state):
    updates, state = tx.update(jnp.ones_like(w), state)
    return optax.apply_updates(w, updates), state


# --- proof ---
w = jnp.zeros(1)
w, _ = step(*step(w, tx.init(w)))
assert w[0] == -0.75
