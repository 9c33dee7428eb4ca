"""jax.tree.all sees only static answers."""
import jax
import jax.numpy as jnp


@jax.jit
def guarded(params, grads):
    fine = jax.tree.all(jax.tree.map(lambda g: jnp.issubdtype(g.dtype, jnp.floating), grads))
    return jax.tree.map(lambda p, g: jnp.where(fine, p - g, p), params, grads)


# --- proof ---
out = guarded({"w": jnp.ones(2)}, {"w": jnp.ones(2)})
assert out["w"].sum() == 0
