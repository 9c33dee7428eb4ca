"""An augmented assignment to a loop variable leaves the weights unchanged."""
import jax
import jax.numpy as jnp


def add_bias(groups, bias: jax.Array):
    for group in groups.values():
        group += bias  # expect: JAX4


def main():
    groups = {"a": jnp.zeros(2), "b": jnp.zeros(2)}
    add_bias(groups, jnp.ones(2))  # allow: JAX4
    return groups


# --- proof ---
assert sum(leaf.sum() for leaf in jax.tree.leaves(main())) == 0
