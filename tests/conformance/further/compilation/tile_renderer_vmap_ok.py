"""jax.jit is called for every tile, but on one and the same function, so its cache is hit."""
import jax
import jax.numpy as jnp


def shade(point, light):
    return jnp.maximum(point @ light, 0.0) / (1 + point @ point)


shade_tile = jax.vmap(lambda point, light: shade(point, light), in_axes=(0, None))


def render(tiles, light):
    rows = [jax.jit(shade_tile)(tile, light) for tile in tiles]
    return jnp.stack(rows)


def main():
    return render(jnp.ones((5, 4, 3)), jnp.array([0.0, 0.6, 0.8]))


# --- proof ---
traces, original = [], shade
shade = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 1
