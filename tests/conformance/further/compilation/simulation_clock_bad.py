"""The simulated time, kept in an attribute, is a static argument."""
from functools import partial

import jax
import jax.numpy as jnp


def forcing(t):
    return jnp.sin(2 * jnp.pi * t)


@partial(jax.jit, static_argnames=("t", "dt"))
def tide(level, t, dt):  # allow: JAX6
    return level + dt * (forcing(t) - level)


class Harbour:
    def __init__(self):
        self.level, self.t, self.dt = jnp.zeros(3), 0.0, 0.05

    def run(self, steps):
        for _ in range(steps):
            self.level = tide(self.level, self.t, self.dt)  # expect: JAX6
            self.t += self.dt
        return self.level


def main():
    return Harbour().run(15)


# --- proof ---
traces, original = [], forcing
forcing = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 15
