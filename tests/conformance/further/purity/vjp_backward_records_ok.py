"""The list's append is given to a callback."""
import jax
import jax.numpy as jnp

NORMS = []


@jax.custom_vjp
def probe(x):
    return x


def probe_bwd(_, g):
    jax.debug.callback(lambda n: NORMS.append(float(n)), jnp.linalg.norm(g))
    return (g,)


probe.defvjp(lambda x: (x, None), probe_bwd)
slope = jax.jit(jax.grad(lambda x: jnp.sum(probe(x) ** 2)))


# --- proof ---
slope(jnp.ones(2)), slope(jnp.ones(2))
jax.effects_barrier()
assert len(NORMS) == 2 and isinstance(NORMS[0], float)
