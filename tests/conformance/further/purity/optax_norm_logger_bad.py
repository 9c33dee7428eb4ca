"""A custom Optax transform logs the gradient norm, and so logs one tracer."""
import logging

import jax
import jax.numpy as jnp
import optax

log = logging.getLogger("trainer")


def report_norm(label):
    def update(updates, state, params=None):
        norm = jnp.sqrt(sum(jnp.sum(u**2) for u in jax.tree.leaves(updates)))
        log.warning("%s norm %s", label, norm)  # expect: JAX1
        return updates, state

    return optax.GradientTransformation(lambda params: optax.EmptyState(), update)  # allow: JAX1


tx = optax.chain(report_norm("gradient"), optax.sgd(0.1))


@jax.jit
def step(params, state):
    grads = jax.grad(lambda p: jnp.sum(p**2))(params)
    updates, state = tx.update(grads, state, params)  # allow: JAX1
    return optax.apply_updates(params, updates), state


def main():
    params = jnp.array([3.0, 4.0])
    state = tx.init(params)
    for _ in range(3):
        params, state = step(params, state)  # allow: JAX1
    return params


# --- proof ---
import io

out = io.StringIO()
log.addHandler(logging.StreamHandler(out))
log.propagate = False
main()
jax.effects_barrier()
lines = out.getvalue().splitlines()
assert len(lines) == 1 and "Tracer" in lines[0]
