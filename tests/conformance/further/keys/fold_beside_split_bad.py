"""fold_in(key, 2) is the third key of the split."""
import jax.random as jr


def scene(key):
    *walls, door = jr.split(key, 3)  # allow: JAX2
    sizes = [jr.uniform(k, (2,)) for k in walls]  # allow: JAX2
    opening = jr.uniform(door, (2,))  # allow: JAX2
    light = jr.uniform(jr.fold_in(key, len(walls)), (2,))  # expect: JAX2
    return [*sizes, opening, light]


# --- proof ---
assert len({tuple(v.tolist()) for v in scene(jr.key(0))}) < 4
