"""The temperature attribute is lowered after the method that reads it was compiled."""
import jax
import jax.numpy as jnp


class BoltzmannPolicy:
    def __init__(self, temperature, floor):
        self.temperature = temperature
        self.floor = floor
        self._compiled = jax.jit(self._probabilities)  # allow: JAX1

    def _probabilities(self, q_values):  # allow: JAX1
        soft = jax.nn.softmax(q_values / self.temperature)  # allow: JAX1
        return (1 - self.floor) * soft + self.floor / q_values.shape[0]

    def __call__(self, q_values):
        return self._compiled(q_values)  # allow: JAX1

    def cool(self):
        self.temperature *= 0.5  # expect: JAX1


def main():
    policy = BoltzmannPolicy(temperature=4.0, floor=0.01)
    greedy_share = []
    for _ in range(3):
        greedy_share.append(float(policy(jnp.array([1.0, 2.0]))[1]))  # allow: JAX1
        policy.cool()  # allow: JAX1
    return greedy_share


# --- proof ---
a, b, c = main()
assert a == b == c
