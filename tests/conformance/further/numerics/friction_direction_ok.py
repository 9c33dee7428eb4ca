"""The normalisation has its own derivative rule, so its where is never differentiated."""
import jax
import jax.numpy as jnp
from jax import lax


@jax.custom_jvp
def direction(velocity):
    speed = jnp.linalg.norm(velocity)
    return jnp.where(speed > 1e-8, velocity / speed, jnp.zeros_like(velocity))


direction.defjvps(lambda tangent, out, velocity: 0.0 * tangent)


def slide(velocity):
    def step(v, _):
        return v - 0.1 * direction(v), v

    return lax.scan(step, velocity, length=3)[1].sum()


def main():
    return jax.grad(slide)(jnp.zeros(2))


# --- proof ---
assert main().tolist() == [3.0, 3.0]
