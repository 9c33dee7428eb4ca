"""An Optax schedule counts its own calls and is run under jit."""
import jax
import jax.numpy as jnp
import optax


class Halving:
    def __init__(self, rate):
        self.rate = rate

    def __call__(self, count):
        self.rate *= 0.5  # expect: JAX1
        return self.rate  # allow: JAX1


tx = optax.sgd(Halving(1.0))  # allow: JAX1


@jax.jit
def step(w, state):
    updates, state = tx.update(jnp.ones_like(w), state)  # allow: JAX1
    return optax.apply_updates(w, updates), state


# --- proof ---
w = jnp.zeros(1)
w, _ = step(*step(w, tx.init(w)))
assert w[0] == -1.0
