"""The attribute is rebound after tracing, but it reaches the compiled method as an argument."""
import jax
import jax.numpy as jnp


class Annealer:
    def __init__(self, temperature):
        self.temperature = temperature
        self._weights = jax.jit(self._boltzmann)

    def _boltzmann(self, energies, temperature):
        return jax.nn.softmax(-energies / temperature)

    def run(self, energies, stages):
        history = []
        for _ in range(stages):
            history.append(self._weights(energies, self.temperature))
            self.temperature *= 0.5
        return history


def main():
    return Annealer(4.0).run(jnp.array([0.0, 1.0, 2.0]), 3)


# --- proof ---
first, _, last = main()
assert last[0] > first[0] + 0.1
