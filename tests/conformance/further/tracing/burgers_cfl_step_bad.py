"""The CFL limit depends on the field, and builtin min compares it in a loop body."""
import jax.numpy as jnp
from jax import lax


class Burgers:
    def __init__(self, n, viscosity, cfl=0.4):
        self.dx = 2 * jnp.pi / n
        self.viscosity = viscosity
        self.cfl = cfl

    def time_step(self, u):
        advective = self.dx / (jnp.abs(u).max() + 1e-8)
        diffusive = self.dx**2 / (2 * self.viscosity)
        return self.cfl * min(advective, diffusive)  # expect: JAX3

    def rhs(self, u):
        left, right = jnp.roll(u, 1), jnp.roll(u, -1)
        convection = (right**2 - left**2) / (4 * self.dx)
        return self.viscosity * (left - 2 * u + right) / self.dx**2 - convection

    def run(self, u0, steps):
        def body(_, carry):
            t, u = carry
            dt = self.time_step(u)  # allow: JAX3
            return t + dt, u + dt * self.rhs(u)

        return lax.fori_loop(0, steps, body, (0.0, u0))


def main():
    x = jnp.linspace(0, 2 * jnp.pi, 8, endpoint=False)
    return Burgers(8, 0.3).run(jnp.sin(x), 3)


# --- proof ---
import jax
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
