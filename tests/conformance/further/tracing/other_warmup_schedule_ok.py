"""The schedule takes builtin min and max of its settings only."""
import jax
import jax.numpy as jnp
import optax


def warmup(peak, steps, total):
    def schedule(count):
        return peak * jnp.minimum(1.0, (count + 1) / max(1, min(steps, total)))

    return schedule


optimizer = optax.sgd(learning_rate=warmup(1.0, steps=4, total=100))


@jax.jit
def apply(params, state, grads):
    updates, state = optimizer.update(grads, state)
    return optax.apply_updates(params, updates), state


def main():
    params = jnp.ones(2)
    params, state = apply(params, optimizer.init(params), jnp.ones(2))
    return params, state


# --- proof ---
assert main()[0].tolist() == [0.75, 0.75]
