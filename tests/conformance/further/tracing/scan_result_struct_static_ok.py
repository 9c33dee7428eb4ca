"""A struct's non-node fields survive scan, in the carry and in the stacked output."""
import jax
import jax.numpy as jnp
from flax import struct


@struct.dataclass
class Field:
    u: jax.Array
    ghost: int = struct.field(pytree_node=False, default=1)


def diffuse(field, _):
    u = 0.5 * (jnp.roll(field.u, field.ghost) + jnp.roll(field.u, -field.ghost))
    return field.replace(u=u), field


@jax.jit
def evolve(field):
    final, history = jax.lax.scan(diffuse, field, length=2)
    assert final.ghost == history.ghost
    return final.u[final.ghost : -final.ghost], history.u[:, history.ghost :]


# --- proof ---
inner, history = evolve(Field(jnp.array([0.0, 0.0, 4.0, 0.0, 0.0])))
assert inner.tolist() == [0, 2, 0] and history.shape == (2, 4)
