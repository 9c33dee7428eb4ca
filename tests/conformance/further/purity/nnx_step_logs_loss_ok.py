"""The logger call sits in a function that only jax.debug.callback runs."""
import logging

import jax
import jax.numpy as jnp
import optax
from flax import nnx

log = logging.getLogger("house_prices")


def report(loss):
    log.warning("train loss %s", loss)


@nnx.jit
def train_step(model, optimizer, rooms, prices):
    def loss_fn(model):
        return optax.l2_loss(model(rooms), prices).mean()

    loss, grads = nnx.value_and_grad(loss_fn)(model)
    optimizer.update(model, grads)
    jax.debug.callback(report, loss)
    return loss


def main():
    model = nnx.Linear(2, 1, rngs=nnx.Rngs(0))
    optimizer = nnx.Optimizer(model, optax.sgd(0.1), wrt=nnx.Param)
    rooms, prices = jnp.ones((4, 2)), jnp.full((4, 1), 3.0)
    return [train_step(model, optimizer, rooms, prices) for _ in range(3)]


# --- proof ---
seen = []
log.addFilter(lambda record: seen.append(record.getMessage()))
main()
jax.effects_barrier()
assert len(set(seen)) == 3 and not any("Trace" in line for line in seen)
