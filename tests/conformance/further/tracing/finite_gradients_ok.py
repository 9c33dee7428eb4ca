"""Builtin all() runs over a generator of dtype checks, which are static."""
import jax
import jax.numpy as jnp


def leaves_of(*trees):
    for tree in trees:
        yield from jax.tree.leaves(tree)


@jax.jit
def guarded_update(params, grads):
    assert all(jnp.issubdtype(leaf.dtype, jnp.floating) for leaf in leaves_of(params, grads))
    healthy = jnp.stack([jnp.isfinite(leaf).all() for leaf in leaves_of(params, grads)]).all()
    return jax.tree.map(lambda p, g: jnp.where(healthy, p - g, p), params, grads)


def main():
    return guarded_update({"w": jnp.ones(2)}, {"w": jnp.array([0.5, jnp.nan])})


# --- proof ---
assert main()["w"].tolist() == [1.0, 1.0]
