"""A new lambda is passed as a static argument on every time step."""
from functools import partial

import jax
import jax.numpy as jnp


def euler(field, y, dt):
    return y + dt * field(y)


@partial(jax.jit, static_argnums=0)
def advance(field, y, dt):  # allow: JAX6
    return euler(field, y, dt)


def main():
    concentration = jnp.ones(3)
    for _ in range(12):
        concentration = advance(lambda c: -0.3 * c, concentration, 0.1)  # expect: JAX6
    return concentration


# --- proof ---
traces, original = [], euler
euler = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 12
