"""The tuner stores the new temperature and throws Adam's new state away."""
import jax
import jax.numpy as jnp
from optax import adam, apply_updates


def temperature_loss(log_alpha, log_probs, target_entropy):
    return -jnp.exp(log_alpha) * jnp.mean(log_probs + target_entropy)


class EntropyTuner:
    def __init__(self, action_dim, lr=3e-2):
        self.target_entropy = -float(action_dim)
        self.log_alpha = jnp.zeros(())
        self.optimizer = adam(lr)
        self.state = self.optimizer.init(self.log_alpha)

    def update(self, log_probs):
        grad = jax.grad(temperature_loss)(self.log_alpha, log_probs, self.target_entropy)
        delta = self.optimizer.update(grad, self.state)[0]  # expect: JAX8
        self.log_alpha = apply_updates(self.log_alpha, delta)
        return jnp.exp(self.log_alpha)


def main():
    tuner = EntropyTuner(action_dim=2)
    for scale in (0.5, 1.0, 4.0):
        tuner.update(scale * jnp.ones(6))  # allow: JAX8
    return tuner


# --- proof ---
tuner = main()
assert tuner.state[0].count == 0 and tuner.log_alpha != 0
