"""The sRGB curve takes a fractional power of black pixels in its unselected branch."""
import equinox as eqx
import jax.numpy as jnp

KNEE = 0.0031308


def to_srgb(linear):
    curved = 1.055 * linear ** (1 / 2.4) - 0.055  # allow: JAX7
    return jnp.where(linear <= KNEE, 12.92 * linear, curved)  # expect: JAX7


@eqx.filter_value_and_grad
def photometric(albedo, light, photo):  # allow: JAX7
    return jnp.mean((to_srgb(albedo * light) - photo) ** 2)  # allow: JAX7


def main():
    return photometric(jnp.array([0.5, 0.5]), jnp.array([0.0, 1.0]), jnp.ones(2))  # allow: JAX7


# --- proof ---
value, slope = main()
assert jnp.isfinite(value) and jnp.isnan(slope[0])
