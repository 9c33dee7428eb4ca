"""Under plain jax.jit the modules are merged from state, updated, and handed back as state."""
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


def train_step(graphdef, state, chosen, rejected):
    model, optimizer = nnx.merge(graphdef, state)
    loss, grads = nnx.value_and_grad(preference_loss)(model, chosen, rejected)
    optimizer.update(model, grads)
    return loss, nnx.state((model, optimizer))


def train(chosen, rejected, steps=3):
    model = RewardModel(chosen.shape[-1], rngs=nnx.Rngs(0))
    optimizer = nnx.Optimizer(model, optax.adam(0.05), wrt=nnx.Param)
    graphdef, state = nnx.split((model, optimizer))
    step, losses = jax.jit(train_step), []
    for _ in range(steps):
        loss, state = step(graphdef, state, chosen, rejected)
        losses.append(loss)
    nnx.update((model, optimizer), state)
    return losses


# --- proof ---
losses = train(jnp.eye(3), -jnp.eye(3))
assert losses[-1] < losses[0]
