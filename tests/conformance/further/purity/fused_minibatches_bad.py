"""The scan body calls next() on a loader made outside it, so every step sees the first batch."""
import itertools

import jax
import jax.numpy as jnp
import optax

tx = optax.sgd(0.1)


def loss_fn(w, x, y):
    return optax.l2_loss(x @ w, y).mean()


def train_steps(w, dataset, steps):
    loader = itertools.cycle(dataset)

    def body(carry, _):
        w, opt_state = carry
        x, y = next(loader)  # expect: JAX1
        updates, opt_state = tx.update(jax.grad(loss_fn)(w, x, y), opt_state)
        return (optax.apply_updates(w, updates), opt_state), y.mean()

    (w, _), targets = jax.lax.scan(body, (w, tx.init(w)), None, length=steps)  # allow: JAX1
    return w, targets


# --- proof ---
data = [(jnp.eye(2), jnp.full(2, float(i))) for i in range(3)]
_, targets = train_steps(jnp.zeros(2), data, 3)
assert targets.tolist() == [0, 0, 0]
