"""The static function is picked inside the loop, but is always the same object."""
from functools import partial

import jax
import jax.numpy as jnp


def euler(field, y, dt):
    return y + dt * field(y)


@partial(jax.jit, static_argnums=0)
def advance(field, y, dt):
    return euler(field, y, dt)


FIELDS = {"decay": lambda c: -0.3 * c, "growth": lambda c: 0.3 * c}


def main():
    concentration = jnp.ones(3)
    for _ in range(12):
        field = FIELDS["decay"]
        concentration = advance(field, concentration, 0.1)
    return concentration


# --- proof ---
traces, original = [], euler
euler = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 1
