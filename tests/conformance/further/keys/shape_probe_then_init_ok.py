"""eval_shape draws nothing, so the same key can be used for the real call."""
from functools import partial
import jax
import jax.random as jr


def init(key, width):
    first, second = jr.split(key)
    return {"w": jr.normal(first, (width, width)), "b": jr.normal(second, (width,))}


def init_within_budget(key, widths, budget):
    for width in widths:
        shapes = jax.eval_shape(partial(init, width=width), key)
        if sum(leaf.size for leaf in jax.tree.leaves(shapes)) <= budget:
            return init(key, width)
    return None


# --- proof ---
assert init_within_budget(jr.key(0), [8, 2, 1], 10)["w"].shape == (2, 2)
assert init_within_budget(jr.key(0), [8], 10) is None
