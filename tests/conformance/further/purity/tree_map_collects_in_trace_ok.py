"""tree.map is no trace, so its callback can add to a local of the jitted function."""
import jax
import jax.numpy as jnp


@jax.jit
def decay_penalty(params):
    total, names = 0.0, []

    def visit(path, leaf):
        nonlocal total
        if path[-1].key != "bias" and leaf.ndim > 1:
            names.append(jax.tree_util.keystr(path))
            total += jnp.sum(leaf**2)

    jax.tree.map_with_path(visit, params)
    return total / len(names)


# --- proof ---
with jax.checking_leaks():
    assert decay_penalty({"a": {"kernel": jnp.ones((2, 2)), "bias": jnp.ones(2)}}) == 4
