"""A property setter changes what a compiled method has captured."""
import jax


class Spring:
    def __init__(self, k):
        self._k = k
        self.force = jax.jit(lambda x: -self._k * x)  # allow: JAX1

    @property
    def stiffness(self):
        return self._k

    @stiffness.setter
    def stiffness(self, k):
        self._k = k  # expect: JAX1


def main():
    spring = Spring(1.0)
    before = spring.force(1.0)  # allow: JAX1
    spring.stiffness = 5.0  # allow: JAX1
    return before, spring.force(1.0)  # allow: JAX1


# --- proof ---
a, b = main()
assert a == b
