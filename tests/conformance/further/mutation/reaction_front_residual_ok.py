"""The donated argument is the scratch buffer, and the two names swap each pass."""
import jax.numpy as jnp
from jax import jit


def fisher_kpp(u, dt):
    laplacian = jnp.roll(u, 1) - 2 * u + jnp.roll(u, -1)
    return u + dt * (laplacian + u * (1 - u))


class Stepper:
    def __init__(self, dt):
        self.advance = jit(lambda out, u: out.at[:].set(fisher_kpp(u, dt)), donate_argnums=0)

    def to_steady_state(self, u, tol=1e-3, max_steps=100):
        u, u_next = u.copy(), jnp.empty_like(u)
        for _ in range(max_steps):
            u_next = self.advance(u_next, u)
            change = jnp.abs(u_next - u).max()
            u, u_next = u_next, u
            if change < tol:
                break
        return u


def main():
    return Stepper(dt=0.2).to_steady_state(jnp.linspace(0.1, 0.9, 4))


# --- proof ---
assert jnp.allclose(main(), 1.0, atol=0.02)
