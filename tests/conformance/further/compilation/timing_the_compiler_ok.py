"""The timed region lowers and compiles, which is synchronous."""
import time
import jax
import jax.numpy as jnp


def attention(q, k, causal):
    scores = q @ k.T
    return jnp.tril(scores) if causal else scores


def compile_attention(length, width):
    spec = jax.ShapeDtypeStruct((length, width), jnp.float32)
    start = time.perf_counter()
    compiled = jax.jit(attention, static_argnums=2).lower(spec, spec, True).compile()
    return compiled, time.perf_counter() - start


# --- proof ---
compiled, seconds = compile_attention(2, 3)
assert compiled(jnp.ones((2, 3)), jnp.ones((2, 3))).tolist() == [[3, 0], [3, 3]] and seconds > 0
assert attention(jnp.ones((2, 3)), jnp.ones((2, 3)), False).sum() == 12
