"""The step returns the old optimiser state only when the gradient is not finite."""
import jax
import jax.numpy as jnp
import optax
from jax import lax

tx = optax.adam(0.1)


@jax.jit
def step(pose, opt_state, landmarks):
    grads = jax.grad(lambda p: jnp.sum((landmarks - p) ** 2))(pose)
    updates, new_opt_state = tx.update(grads, opt_state)
    moved = optax.apply_updates(pose, updates)
    finite = jnp.isfinite(grads).all()
    return lax.cond(finite, lambda: (moved, new_opt_state), lambda: (pose, opt_state))


def main():
    pose = jnp.zeros(2)
    opt_state = tx.init(pose)
    for _ in range(3):
        pose, opt_state = step(pose, opt_state, jnp.ones((4, 2)))
    return opt_state


# --- proof ---
assert main()[0].count == 3
