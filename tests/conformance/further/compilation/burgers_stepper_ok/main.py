"""The time loop calls a jit factory on each pass, and the factory is memoised."""
import jax.numpy as jnp

import schemes


def integrate(u, dx, t_end, cfl=0.5):
    t, steps = 0.0, 0
    while t < t_end:
        dt = cfl * dx / float(jnp.abs(u).max())
        u = schemes.make_stepper(dx)(u, dt)
        t, steps = t + dt, steps + 1
    return u, steps


def main():
    x = jnp.linspace(0.0, 1.0, 16, endpoint=False)
    return integrate(jnp.sin(2 * jnp.pi * x), 1 / 16, 0.2)


# --- proof ---
traces, original = [], schemes.flux
schemes.flux = lambda u: (traces.append(1), original(u))[1]
_, steps = main()
assert len(traces) == 1 and steps > 3
