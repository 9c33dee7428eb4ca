"""A schedule written with math.cos receives the traced step counter."""
import jax
import jax.numpy as jnp

import schedules


def build_step(rate_fn):
    @jax.jit
    def step(state, x, y):
        grads = jax.grad(lambda w: jnp.mean((x @ w - y) ** 2))(state["w"])
        lr = rate_fn(state["step"])  # allow: JAX3
        return {"w": state["w"] - lr * grads, "step": state["step"] + 1}

    return step


def main():
    step = build_step(schedules.half_cosine(0.5, total_steps=4, batch_size=64))
    state = {"w": jnp.zeros(2), "step": jnp.array(0)}
    for _ in range(4):
        state = step(state, jnp.eye(2), jnp.ones(2))
    return state


# --- proof ---
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
