"""The annealer lowers an attribute that its compiled method read once."""
import jax
import jax.numpy as jnp


class Annealer:
    def __init__(self, temperature):
        self.temperature = temperature
        self._weights = jax.jit(self._boltzmann)  # allow: JAX1

    def _boltzmann(self, energies):  # allow: JAX1
        return jax.nn.softmax(-energies / self.temperature)  # allow: JAX1

    def run(self, energies, stages):
        history = []
        for _ in range(stages):
            history.append(self._weights(energies))  # allow: JAX1
            self.temperature *= 0.5  # expect: JAX1
        return history


def main():
    return Annealer(4.0).run(jnp.array([0.0, 1.0, 2.0]), 3)  # allow: JAX1


# --- proof ---
first, _, last = main()
assert jnp.array_equal(first, last)
