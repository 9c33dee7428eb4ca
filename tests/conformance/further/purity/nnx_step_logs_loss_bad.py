"""A logger call in an nnx.jit step records one tracer for the whole run."""
import logging

import jax.numpy as jnp
import optax
from flax import nnx

log = logging.getLogger("house_prices")


def report(loss):
    log.warning("train loss %s", loss)  # expect: JAX1


@nnx.jit
def train_step(model, optimizer, rooms, prices):
    def loss_fn(model):
        return optax.l2_loss(model(rooms), prices).mean()

    loss, grads = nnx.value_and_grad(loss_fn)(model)
    optimizer.update(model, grads)
    report(loss)  # allow: JAX1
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
assert len(seen) == 1 and "Trace" in seen[0]
