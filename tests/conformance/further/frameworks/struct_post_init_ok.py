"""An Equinox module fills in a field in __post_init__, where it is not yet frozen."""
import equinox as eqx
import jax.numpy as jnp


class Camera(eqx.Module):
    focal: float
    field_of_view: float = eqx.field(init=False)

    def __post_init__(self):
        self.field_of_view = 2 * jnp.arctan(0.5 / self.focal)


def main():
    return Camera(0.5)


# --- proof ---
assert jnp.isclose(main().field_of_view, jnp.pi / 2)
