"""The base of the fractional power is clamped away from zero."""
import equinox as eqx
import jax.numpy as jnp

KNEE = 0.0031308


def to_srgb(linear):
    curved = 1.055 * jnp.maximum(linear, KNEE) ** (1 / 2.4) - 0.055
    return jnp.where(linear <= KNEE, 12.92 * linear, curved)


@eqx.filter_value_and_grad
def photometric(albedo, light, photo):
    return jnp.mean((to_srgb(albedo * light) - photo) ** 2)


def main():
    return photometric(jnp.array([0.5, 0.5]), jnp.array([0.0, 1.0]), jnp.ones(2))


# --- proof ---
value, slope = main()
assert jnp.isfinite(value) and jnp.isfinite(slope).all()
