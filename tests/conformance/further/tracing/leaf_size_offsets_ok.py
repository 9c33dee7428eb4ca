"""Sizes taken from traced leaves give static slice bounds."""
import itertools
import operator
import jax
import jax.numpy as jnp


@jax.jit
def block_norms(params):
    leaves = jax.tree.leaves(params)
    flat = jnp.concatenate([leaf.ravel() for leaf in leaves])
    ends = list(itertools.accumulate(map(operator.attrgetter("size"), leaves)))
    count = jax.tree.reduce(operator.add, jax.tree.map(jnp.size, params))
    assert count == ends[-1]
    return [jnp.linalg.norm(flat[a:b]) for a, b in zip([0, *ends], ends)]


norms = block_norms({"a": jnp.array([3.0, 4.0]), "b": jnp.ones((2, 2))})


# --- proof ---
assert norms == [5, 2]
