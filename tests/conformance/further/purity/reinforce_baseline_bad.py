"""The running baseline is a global assigned in a helper of the jitted loss."""
from jax import grad, jit, nn
from jax import numpy as jnp

baseline = 0.0
DECAY = 0.9


def advantages(returns):
    global baseline  # allow: JAX1
    baseline = DECAY * baseline + (1 - DECAY) * returns.mean()  # expect: JAX1
    return returns - baseline  # allow: JAX1


def surrogate(logits, actions, returns):
    return -jnp.mean(nn.log_softmax(logits)[actions] * advantages(returns))  # allow: JAX1


policy_gradient = jit(grad(surrogate))  # allow: JAX1


def train(logits, episodes):
    for actions, returns in episodes:
        g = policy_gradient(logits, actions, returns)  # allow: JAX1
        logits = logits - 0.1 * g
    return logits


# --- proof ---
import jax

train(jnp.zeros(3), [(jnp.array([0, 2]), jnp.array([1.0, 3.0]))] * 2)
assert isinstance(baseline, jax.core.Tracer)
