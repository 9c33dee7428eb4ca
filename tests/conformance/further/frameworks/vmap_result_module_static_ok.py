"""Modules built under vmap keep their static fields as Python values."""
import equinox as eqx
import jax
import jax.random as jr


class Head(eqx.Module):
    weight: jax.Array
    width: int = eqx.field(static=True)
    rectify: bool = eqx.field(static=True, default=True)


@jax.jit
def multi_head(keys, x):
    heads = jax.vmap(lambda key: Head(jr.normal(key, (3, x.size)), 3))(keys)
    out = (heads.weight @ x).reshape(len(keys) * heads.width)
    if heads.rectify:
        out = jax.nn.relu(out)
    return out[: heads.width], out[heads.width :]


# --- proof ---
import jax.numpy as jnp
first, rest = multi_head(jr.split(jr.key(0), 3), jnp.ones(2))
assert first.shape == (3,) and rest.shape == (6,) and (rest >= 0).all()
