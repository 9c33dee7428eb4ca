"""The pullback from vjp is a pytree, so it leaves one jit and enters another."""
import jax
import jax.numpy as jnp


def stage(weights, x):
    return jnp.tanh(weights @ x)


@jax.jit
def forward(weights, x):
    return jax.vjp(stage, weights, x)


@jax.jit
def backward(pullback, cotangent):
    return pullback(cotangent)[0]


def pipeline_gradient(weights, microbatches):
    saved = [forward(weights, x) for x in microbatches]
    return sum(backward(pullback, jnp.ones_like(y)) for y, pullback in saved)


# --- proof ---
assert pipeline_gradient(jnp.zeros((1, 2)), [jnp.ones(2), jnp.arange(2.0)]).tolist() == [[1, 2]]
