"""The loop variable is a list, which += extends in place."""
import jax
import jax.numpy as jnp


def add_bias(groups, bias: jax.Array):
    for group in groups.values():
        group += [bias]


def main():
    groups = {"a": [jnp.zeros(2)], "b": [jnp.zeros(2)]}
    add_bias(groups, jnp.ones(2))
    return groups


# --- proof ---
assert not (sum(leaf.sum() for leaf in jax.tree.leaves(main())) == 0)
