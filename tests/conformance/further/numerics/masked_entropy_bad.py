"""Illegal actions have probability zero, and one where hides their logarithm."""
import jax
import jax.numpy as jnp


class MaskedCategorical:
    def __init__(self, logits, legal):
        self.probs = jax.nn.softmax(jnp.where(legal, logits, -1e9))

    def entropy(self):
        p = self.probs
        return -jnp.sum(jnp.where(p > 0, p * jnp.log(p), 0.0), axis=-1)  # expect: JAX7

    def expectation(self, values):
        return jnp.sum(self.probs * values, axis=-1)


def actor_loss(weights, obs, legal, q_values, alpha=0.2):
    policy = MaskedCategorical(obs @ weights, legal)
    return -jnp.mean(policy.expectation(q_values) + alpha * policy.entropy())  # allow: JAX7


@jax.jit
def update_actor(weights, obs, legal, q_values):
    loss, grads = jax.value_and_grad(actor_loss)(weights, obs, legal, q_values)  # allow: JAX7
    return weights - 0.1 * grads, loss


# --- proof ---
w, loss = update_actor(jnp.zeros((2, 3)), jnp.ones((1, 2)), jnp.array([[True, True, False]]), jnp.ones((1, 3)))
assert jnp.isfinite(loss) and jnp.isnan(w).any()
