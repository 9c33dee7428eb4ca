"""The dropped state belongs to a stateless clipping transform."""
import jax
import jax.numpy as jnp
import optax

clip = optax.clip_by_global_norm(1.0)
optimiser = optax.sgd(1.0, momentum=0.5)


@jax.jit
def step(params, state):
    grads = jax.grad(lambda p: 10 * p.sum())(params)
    grads, _ = clip.update(grads, optax.EmptyState())
    updates, state = optimiser.update(grads, state)
    return optax.apply_updates(params, updates), state


params = jnp.zeros(1)
state = optimiser.init(params)
for _ in range(2):
    params, state = step(params, state)


# --- proof ---
assert params.tolist() == [-2.5]
