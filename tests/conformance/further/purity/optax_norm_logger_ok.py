"""The logger's method is handed to jax.debug.callback, so it sees a value on each step."""
import logging

import jax
import jax.numpy as jnp
import optax

log = logging.getLogger("trainer")


def report_norm(label):
    def update(updates, state, params=None):
        norm = jnp.sqrt(sum(jnp.sum(u**2) for u in jax.tree.leaves(updates)))
        jax.debug.callback(lambda value: log.warning("%s norm %s", label, value), norm)
        return updates, state

    return optax.GradientTransformation(lambda params: optax.EmptyState(), update)


tx = optax.chain(report_norm("gradient"), optax.sgd(0.1))


@jax.jit
def step(params, state):
    grads = jax.grad(lambda p: jnp.sum(p**2))(params)
    updates, state = tx.update(grads, state, params)
    return optax.apply_updates(params, updates), state


def main():
    params = jnp.array([3.0, 4.0])
    state = tx.init(params)
    for _ in range(3):
        params, state = step(params, state)
    return params


# --- proof ---
import io

out = io.StringIO()
log.addHandler(logging.StreamHandler(out))
log.propagate = False
main()
jax.effects_barrier()
lines = out.getvalue().splitlines()
assert len(lines) == 3 and lines[0] == "gradient norm 10.0"
