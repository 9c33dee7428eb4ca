"""The attributes that change are passed in; the jitted method reads only a fixed one."""
from functools import partial
import jax
import jax.numpy as jnp


class Annealer:
    def __init__(self, floor):
        self.floor, self.temperature, self.calls = floor, 4.0, 0

    @partial(jax.jit, static_argnums=0)
    def _scale(self, logits, temperature):
        return logits / jnp.maximum(temperature, self.floor)

    def __call__(self, logits):
        self.calls += 1
        self.temperature /= 2
        return self._scale(logits, self.temperature)


def main():
    annealer = Annealer(floor=1.0)
    return [float(annealer(2.0)) for _ in range(3)]


# --- proof ---
assert main() == [1, 2, 2]
