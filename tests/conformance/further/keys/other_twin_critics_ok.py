"""The subclass rebinds its key before the base class gets it."""
import equinox as eqx
import jax


class Critic(eqx.Module):
    first: eqx.nn.MLP

    def __init__(self, size, *, key):
        self.first = eqx.nn.MLP(size, "scalar", 8, 1, key=key)


class TwinCritic(Critic):
    second: eqx.nn.MLP

    def __init__(self, size, *, key):
        key, *rest = jax.random.split(key)
        super().__init__(size, key=key)
        key = rest.pop()
        self.second = eqx.nn.MLP(size, "scalar", 8, 1, key=key)

    def __call__(self, x):
        return self.first(x), self.second(x)


def main():
    critic = TwinCritic(3, key=jax.random.key(12))
    return critic(jax.numpy.ones(3))


# --- proof ---
q1, q2 = main()
assert q1 != q2
