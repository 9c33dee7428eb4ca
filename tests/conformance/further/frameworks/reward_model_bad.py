"""An NNX optimizer updates the model under plain jax.jit, and only the loss comes back."""
import flax.nnx as nnx
import jax
import jax.numpy as jnp
import optax


class RewardModel(nnx.Module):
    def __init__(self, dim, *, rngs):
        self.hidden = nnx.Linear(dim, 4, rngs=rngs)
        self.head = nnx.Linear(4, 1, rngs=rngs)

    def __call__(self, x):
        return self.head(nnx.tanh(self.hidden(x)))[..., 0]


def preference_loss(model, chosen, rejected):
    return -jax.nn.log_sigmoid(model(chosen) - model(rejected)).mean()


def train_step(model, optimizer, chosen, rejected):  # allow: JAX8
    loss, grads = nnx.value_and_grad(preference_loss)(model, chosen, rejected)
    optimizer.update(model, grads)  # expect: JAX8
    return loss


def train(chosen, rejected, steps=3):
    model = RewardModel(chosen.shape[-1], rngs=nnx.Rngs(0))
    optimizer = nnx.Optimizer(model, optax.adam(0.05), wrt=nnx.Param)
    step = jax.jit(train_step)  # allow: JAX8
    return [step(model, optimizer, chosen, rejected) for _ in range(steps)]  # allow: JAX8


# --- proof ---
losses = train(jnp.eye(3), -jnp.eye(3))
assert losses[0] == losses[-1]
