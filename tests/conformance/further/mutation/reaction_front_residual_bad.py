"""The residual reads the field that a compiled attribute has just donated."""
import jax.numpy as jnp
from jax import jit


def fisher_kpp(u, dt):
    laplacian = jnp.roll(u, 1) - 2 * u + jnp.roll(u, -1)
    return u + dt * (laplacian + u * (1 - u))


class Stepper:
    def __init__(self, dt):
        self.advance = jit(lambda u: fisher_kpp(u, dt), donate_argnums=0)

    def to_steady_state(self, u, tol=1e-3, max_steps=100):
        for _ in range(max_steps):
            u_next = self.advance(u)  # allow: JAX4
            change = jnp.abs(u_next - u).max()  # expect: JAX4
            u = u_next
            if change < tol:
                break
        return u


def main():
    return Stepper(dt=0.2).to_steady_state(jnp.linspace(0.1, 0.9, 4))


# --- proof ---
import pytest

with pytest.raises((RuntimeError, ValueError), match="deleted"):
    main()
