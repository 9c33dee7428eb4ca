"""The global is assigned on the host; the traced helper assigns a parameter of the same name."""
from jax import grad, jit, nn
from jax import numpy as jnp

baseline = 0.0
DECAY = 0.9


def advantages(returns, baseline):
    baseline = DECAY * baseline + (1 - DECAY) * returns.mean()
    return returns - baseline, baseline


def surrogate(logits, actions, returns, baseline):
    adv, baseline = advantages(returns, baseline)
    return -jnp.mean(nn.log_softmax(logits)[actions] * adv), baseline


policy_gradient = jit(grad(surrogate, has_aux=True))


def train(logits, episodes):
    global baseline
    for actions, returns in episodes:
        g, baseline = policy_gradient(logits, actions, returns, baseline)
        logits = logits - 0.1 * g
    return logits


# --- proof ---
import jax

train(jnp.zeros(3), [(jnp.array([0, 2]), jnp.array([1.0, 3.0]))] * 2)
assert abs(float(baseline) - 0.38) < 1e-5
