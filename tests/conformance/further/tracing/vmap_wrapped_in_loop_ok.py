"""vmap is applied once per grid axis; the order argument is never mapped."""
import jax
import jax.numpy as jnp


def minkowski(x, y, z, order):
    if order == "max":
        return jnp.max(jnp.abs(jnp.array([x, y, z])))
    return (abs(x) ** order + abs(y) ** order + abs(z) ** order) ** (1 / order)


def on_grid(fn, rank):
    for axis in reversed(range(rank)):
        fn = jax.vmap(fn, in_axes=tuple(0 if i == axis else None for i in range(rank + 1)))
    return fn


def main():
    axes = jnp.arange(2.0), jnp.arange(3.0), jnp.arange(4.0)
    field = on_grid(minkowski, len(axes))
    return field(*axes, "max"), field(*axes, 1)


# --- proof ---
box, taxi = main()
assert box.shape == (2, 3, 4) and box[1, 2, 3] == 3 and taxi[1, 2, 3] == 6
