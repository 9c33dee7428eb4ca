"""fold_in(key, 3) lies past the keys of the split."""
import jax.random as jr


def scene(key):
    *walls, door = jr.split(key, 3)
    sizes = [jr.uniform(k, (2,)) for k in walls]
    opening = jr.uniform(door, (2,))
    light = jr.uniform(jr.fold_in(key, len(walls) + 1), (2,))
    return [*sizes, opening, light]


# --- proof ---
assert not (len({tuple(v.tolist()) for v in scene(jr.key(0))}) < 4)
