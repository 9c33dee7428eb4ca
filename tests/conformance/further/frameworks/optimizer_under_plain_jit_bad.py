"""An NNX optimizer updates the model inside jax.jit, and only the loss comes out."""
import jax
import jax.numpy as jnp
import optax
from flax import nnx


def learn(model, optimizer, x):
    loss, grads = nnx.value_and_grad(lambda m: jnp.mean((m(x) - 1) ** 2))(model)
    optimizer.update(model, grads)  # allow: JAX8
    return loss


@jax.jit
def train_step(model, optimizer, x):  # allow: JAX8
    return learn(model, optimizer, x)  # allow: JAX8


def main():
    model = nnx.Linear(2, 1, rngs=nnx.Rngs(0))
    optimizer = nnx.Optimizer(model, optax.sgd(0.1), wrt=nnx.Param)
    losses = []
    for _ in range(2):
        loss = train_step(model, optimizer, jnp.ones((3, 2)))  # expect: JAX8
        losses.append(loss)
    return losses


# --- proof ---
first, second = main()
assert first == second
