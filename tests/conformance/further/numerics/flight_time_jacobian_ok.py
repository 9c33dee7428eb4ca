"""jacfwd goes through the same while_loop, which forward mode allows."""
import jax
import jax.numpy as jnp
from jax import lax


class Projectile:
    dt = 0.05

    def step(self, state):
        position, velocity = state
        return position + self.dt * velocity, velocity - self.dt * jnp.array([0.0, 9.8])

    def landing(self, velocity):
        start = (jnp.zeros(2), velocity)
        return lax.while_loop(lambda state: state[0][1] >= 0, self.step, start)[0]


def main():
    return jax.jacfwd(Projectile().landing)(jnp.array([3.0, 4.0]))


# --- proof ---
assert main()[0, 0] > 0
