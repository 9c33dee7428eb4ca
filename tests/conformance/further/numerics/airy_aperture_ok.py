"""The same patch at zero, but only a scale outside it is differentiated."""
import jax
import jax.numpy as jnp


def diffraction(phase):
    return jnp.where(phase == 0, 1.0, jnp.sin(phase) / phase)


def intensity(width, gain, angles):
    return gain * diffraction(width * angles) ** 2


def main():
    angles = jnp.linspace(-1.0, 1.0, 3)
    return jax.jacrev(intensity, argnums=1)(2.0, 1.5, angles)


# --- proof ---
assert jnp.isfinite(main()).all()
