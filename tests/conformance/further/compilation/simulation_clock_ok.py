"""The static argument is an attribute that stays fixed while the traced time advances."""
from functools import partial

import jax
import jax.numpy as jnp


def forcing(t):
    return jnp.sin(2 * jnp.pi * t)


@partial(jax.jit, static_argnames=("dt",))
def tide(level, t, dt):
    return level + dt * (forcing(t) - level)


class Harbour:
    def __init__(self):
        self.level, self.t, self.dt = jnp.zeros(3), 0.0, 0.05

    def run(self, steps):
        for _ in range(steps):
            self.level = tide(self.level, self.t, self.dt)
            self.t += self.dt
        return self.level


def main():
    return Harbour().run(15)


# --- proof ---
traces, original = [], forcing
forcing = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 1
