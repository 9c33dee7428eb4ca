"""A nested in_axes prefix maps one field on its last axis and leaves a flag concrete."""
import jax
import jax.numpy as jnp


def drag(body, medium):
    speed = jnp.linalg.norm(body["velocity"])
    if medium["turbulent"]:
        speed = speed**2
    return medium["density"] * body["area"] * speed


def main():
    bodies = {"velocity": jnp.array([[3.0, 0.0, 1.0], [4.0, 2.0, 0.0]]), "area": 2.0}
    medium = {"density": jnp.array([1.0, 2.0, 3.0]), "turbulent": True}
    axes = ({"velocity": -1, "area": None}, {"density": 0, "turbulent": None})
    return jax.vmap(drag, in_axes=axes)(bodies, medium)


# --- proof ---
import numpy as np
assert np.allclose(main(), [50, 16, 6])
