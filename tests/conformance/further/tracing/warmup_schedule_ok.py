"""The schedule's `if` tests a closed-over Python number, not the count."""
import jax
import jax.numpy as jnp
import optax


def linear_warmup(peak, warmup_steps):
    def schedule(count):
        if warmup_steps > 0:
            return peak * jnp.minimum((count + 1) / warmup_steps, 1.0)
        return peak

    return schedule


optimizer = optax.sgd(learning_rate=linear_warmup(0.1, 5))


@jax.jit
def step(params, opt_state):
    grads = jax.grad(lambda p: jnp.sum(p**2))(params)
    updates, opt_state = optimizer.update(grads, opt_state)
    return optax.apply_updates(params, updates), opt_state


def main():
    params = jnp.ones(2)
    opt_state = optimizer.init(params)
    for _ in range(2):
        params, opt_state = step(params, opt_state)
    return params


# --- proof ---
assert jnp.allclose(main(), 0.96 * 0.92)
