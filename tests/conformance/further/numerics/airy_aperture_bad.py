"""sin(x) / x is patched at zero with one where, under jacrev."""
import jax
import jax.numpy as jnp


def diffraction(phase):
    return jnp.where(phase == 0, 1.0, jnp.sin(phase) / phase)  # expect: JAX7


def intensity(width, gain, angles):
    return gain * diffraction(width * angles) ** 2  # allow: JAX7


def main():
    angles = jnp.linspace(-1.0, 1.0, 3)
    return jax.jacrev(intensity, argnums=0)(2.0, 1.5, angles)  # allow: JAX7


# --- proof ---
assert jnp.isnan(main()).any()
