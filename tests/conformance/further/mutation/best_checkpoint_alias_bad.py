"""The best parameters are kept by reference, and the next step donates them."""
import jax
import jax.numpy as jnp


def descend(params, rate):
    grads = jax.grad(lambda p: jnp.sum(p["w"] ** 2))(params)
    return jax.tree.map(lambda p, g: p - rate * g, params, grads)


step = jax.jit(descend, donate_argnames="params")


def main():
    params = step({"w": jnp.ones(4)}, 0.25)
    best = params  # allow: JAX4
    for rate in (1.5, 2.0):
        params = step(params, rate)  # allow: JAX4
    return jnp.abs(best["w"] - params["w"]).max()  # expect: JAX4


# --- proof ---
import pytest

with pytest.raises((RuntimeError, ValueError), match="deleted"):
    main()
