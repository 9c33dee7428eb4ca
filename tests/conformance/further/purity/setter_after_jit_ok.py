"""The setter builds the compiled function anew."""
import jax


class Spring:
    def __init__(self, k):
        self._k = k
        self.force = jax.jit(lambda x: -self._k * x)

    @property
    def stiffness(self):
        return self._k

    @stiffness.setter
    def stiffness(self, k):
        self._k = k
        self.force = jax.jit(lambda x: -self._k * x)


def main():
    spring = Spring(1.0)
    before = spring.force(1.0)
    spring.stiffness = 5.0
    return before, spring.force(1.0)


# --- proof ---
a, b = main()
assert not (a == b)
