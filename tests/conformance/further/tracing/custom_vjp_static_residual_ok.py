"""A residual wrapped in a static pytree reaches bwd as a Python value."""
from dataclasses import dataclass
import jax
import jax.numpy as jnp


@jax.tree_util.register_static
@dataclass(frozen=True)
class Extent:
    rows: int


@jax.custom_vjp
def embed(table, ids):
    return table[ids]


def embed_fwd(table, ids):
    return embed(table, ids), (ids, Extent(len(table)))


def embed_bwd(residuals, g):
    ids, extent = residuals
    return jnp.zeros((extent.rows, g.shape[-1])).at[ids].add(g), None


embed.defvjp(embed_fwd, embed_bwd)


# --- proof ---
slope = jax.jit(jax.grad(lambda t, i: embed(t, i).sum()))(jnp.ones((3, 1)), jnp.array([2, 2, 0]))
assert slope.ravel().tolist() == [1, 0, 2]
