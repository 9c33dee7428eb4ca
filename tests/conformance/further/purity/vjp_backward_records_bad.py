"""A backward rule appends the cotangent's norm to a list under jit."""
import jax
import jax.numpy as jnp

NORMS = []


@jax.custom_vjp
def probe(x):
    return x


def probe_bwd(_, g):
    NORMS.append(jnp.linalg.norm(g))  # expect: JAX1
    return (g,)


probe.defvjp(lambda x: (x, None), probe_bwd)  # allow: JAX1
slope = jax.jit(jax.grad(lambda x: jnp.sum(probe(x) ** 2)))  # allow: JAX1


# --- proof ---
slope(jnp.ones(2)), slope(jnp.ones(2))
jax.effects_barrier()
assert len(NORMS) == 1 and isinstance(NORMS[0], jax.core.Tracer)
