"""A comprehension jits a new vmap of the same function for every tile."""
import jax
import jax.numpy as jnp


def shade(point, light):
    return jnp.maximum(point @ light, 0.0) / (1 + point @ point)


def render(tiles, light):
    rows = [jax.jit(jax.vmap(shade, in_axes=(0, None)))(tile, light) for tile in tiles]  # expect: JAX6
    return jnp.stack(rows)


def main():
    return render(jnp.ones((5, 4, 3)), jnp.array([0.0, 0.6, 0.8]))


# --- proof ---
traces, original = [], shade
shade = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 5
