"""The step names the new optimiser state, and returns the old one."""
import jax
import jax.numpy as jnp
import optax

tx = optax.adam(0.1)


@jax.jit
def step(pose, opt_state, landmarks):
    grads = jax.grad(lambda p: jnp.sum((landmarks - p) ** 2))(pose)
    updates, new_opt_state = tx.update(grads, opt_state)  # expect: JAX8
    return optax.apply_updates(pose, updates), opt_state  # allow: JAX8


def main():
    pose = jnp.zeros(2)
    opt_state = tx.init(pose)
    for _ in range(3):
        pose, opt_state = step(pose, opt_state, jnp.ones((4, 2)))  # allow: JAX8
    return opt_state


# --- proof ---
assert main()[0].count == 0
