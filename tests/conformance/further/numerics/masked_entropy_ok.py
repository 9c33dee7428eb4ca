"""The singly guarded entropy is only an auxiliary metric, so no gradient passes through it."""
import jax
import jax.numpy as jnp


class MaskedCategorical:
    def __init__(self, logits, legal):
        self.probs = jax.nn.softmax(jnp.where(legal, logits, -1e9))

    def entropy(self):
        p = self.probs
        return -jnp.sum(jnp.where(p > 0, p * jnp.log(p), 0.0), axis=-1)

    def expectation(self, values):
        return jnp.sum(self.probs * values, axis=-1)


def actor_loss(weights, obs, legal, q_values):
    policy = MaskedCategorical(obs @ weights, legal)
    return -jnp.mean(policy.expectation(q_values)), {"entropy": policy.entropy().mean()}


@jax.jit
def update_actor(weights, obs, legal, q_values):
    grads, metrics = jax.grad(actor_loss, has_aux=True)(weights, obs, legal, q_values)
    return weights - 0.1 * grads, metrics


# --- proof ---
w, m = update_actor(jnp.zeros((2, 3)), jnp.ones((1, 2)), jnp.array([[True, True, False]]), jnp.arange(3.0)[None])
assert jnp.isfinite(m["entropy"]) and jnp.isfinite(w).all()
