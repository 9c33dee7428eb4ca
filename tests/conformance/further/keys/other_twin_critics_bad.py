"""A subclass passes its key to the base class and then builds the second critic from it too."""
import equinox as eqx
import jax


class Critic(eqx.Module):
    first: eqx.nn.MLP

    def __init__(self, size, *, key):
        self.first = eqx.nn.MLP(size, "scalar", 8, 1, key=key)  # allow: JAX2


class TwinCritic(Critic):
    second: eqx.nn.MLP

    def __init__(self, size, *, key):
        super().__init__(size, key=key)  # allow: JAX2
        self.second = eqx.nn.MLP(size, "scalar", 8, 1, key=key)  # expect: JAX2

    def __call__(self, x):
        return self.first(x), self.second(x)


def main():
    critic = TwinCritic(3, key=jax.random.key(12))  # allow: JAX2
    return critic(jax.numpy.ones(3))


# --- proof ---
q1, q2 = main()
assert q1 == q2
