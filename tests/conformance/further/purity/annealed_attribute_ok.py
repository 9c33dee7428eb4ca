"""The attribute that changes is read on the host; the compiled method reads a fixed one."""
import jax
import jax.numpy as jnp


class BoltzmannPolicy:
    def __init__(self, temperature, floor):
        self.temperature = temperature
        self.floor = floor
        self._compiled = jax.jit(self._probabilities)

    def _probabilities(self, q_values, temperature):
        soft = jax.nn.softmax(q_values / temperature)
        return (1 - self.floor) * soft + self.floor / q_values.shape[0]

    def __call__(self, q_values):
        return self._compiled(q_values, self.temperature)

    def cool(self):
        self.temperature *= 0.5


def main():
    policy = BoltzmannPolicy(temperature=4.0, floor=0.01)
    greedy_share = []
    for _ in range(3):
        greedy_share.append(float(policy(jnp.array([1.0, 2.0]))[1]))
        policy.cool()
    return greedy_share


# --- proof ---
a, b, c = main()
assert a < b < c
