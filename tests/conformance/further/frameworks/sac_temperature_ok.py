"""A diagnostic previews the step and drops its state; the real update keeps it."""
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

    def gradient(self, log_probs):
        return jax.grad(temperature_loss)(self.log_alpha, log_probs, self.target_entropy)

    def step_size(self, log_probs):
        delta, _ = self.optimizer.update(self.gradient(log_probs), self.state)
        return jnp.abs(delta)

    def update(self, log_probs):
        delta, self.state = self.optimizer.update(self.gradient(log_probs), self.state)
        self.log_alpha = apply_updates(self.log_alpha, delta)


def main():
    tuner, sizes = EntropyTuner(action_dim=2), []
    for scale in (0.5, 1.0, 4.0):
        sizes.append(tuner.step_size(scale * jnp.ones(6)))
        tuner.update(scale * jnp.ones(6))
    return tuner, sizes


# --- proof ---
tuner, sizes = main()
assert tuner.state[0].count == 3 and tuner.log_alpha != 0
