"""The loader is drained before the scan; the body's own iterator starts afresh on each step."""
import itertools

import jax
import jax.numpy as jnp
import optax

tx = optax.sgd(0.1)


def loss_fn(w, x, y):
    return optax.l2_loss(x @ w, y).mean()


def train_steps(w, dataset, steps):
    loader = itertools.cycle(dataset)
    batches = [next(loader) for _ in range(steps)]
    stacked = jax.tree.map(lambda *parts: jnp.stack(parts), *batches)

    def body(carry, batch):
        w, opt_state = carry
        columns = iter(batch)
        x = next(columns)
        y = next(columns)
        updates, opt_state = tx.update(jax.grad(loss_fn)(w, x, y), opt_state)
        return (optax.apply_updates(w, updates), opt_state), y.mean()

    (w, _), targets = jax.lax.scan(body, (w, tx.init(w)), stacked)
    return w, targets


# --- proof ---
data = [(jnp.eye(2), jnp.full(2, float(i))) for i in range(3)]
_, targets = train_steps(jnp.zeros(2), data, 3)
assert targets.tolist() == [0, 1, 2]
