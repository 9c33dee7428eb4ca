"""filter_jit keeps Python leaves and outputs static."""
from typing import Callable
import equinox as eqx
import jax
import jax.numpy as jnp


class Solver(eqx.Module):
    rate: jax.Array
    steps: int
    update: Callable


@eqx.filter_jit
def solve(solver, y, verbose_name):
    for _ in range(solver.steps):
        y = solver.update(y, solver.rate)
    return y, verbose_name.upper(), solver.steps


@eqx.filter_jit
def trajectory(solver, y):
    y, name, steps = solve(solver, y, "euler")
    assert name == "EULER"
    return jnp.full(steps, y)


out = trajectory(Solver(jnp.array(0.5), 2, jnp.multiply), jnp.array(8.0))


# --- proof ---
assert out.tolist() == [2, 2]
