"""The same step runs under jax.jit between split and merge, and its state comes out."""
import jax
import jax.numpy as jnp
import optax
from flax import nnx


def learn(model, optimizer, x):
    loss, grads = nnx.value_and_grad(lambda m: jnp.mean((m(x) - 1) ** 2))(model)
    optimizer.update(model, grads)
    return loss


@jax.jit
def train_step(graph, state, x):
    model, optimizer = nnx.merge(graph, state)
    loss = learn(model, optimizer, x)
    return loss, nnx.state((model, optimizer))


def main():
    model = nnx.Linear(2, 1, rngs=nnx.Rngs(0))
    optimizer = nnx.Optimizer(model, optax.sgd(0.1), wrt=nnx.Param)
    graph, state = nnx.split((model, optimizer))
    losses = []
    for _ in range(2):
        loss, state = train_step(graph, state, jnp.ones((3, 2)))
        losses.append(loss)
    return losses


# --- proof ---
first, second = main()
assert first > second
