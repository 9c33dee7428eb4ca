"""The loss returns a pair only when asked, and the differentiated call does not ask."""
from functools import partial

import jax.numpy as jnp
from jax import grad, jit, value_and_grad, vmap


class PoissonPINN:
    def __init__(self, n_points=8):
        self.xs = jnp.linspace(0.0, 1.0, n_points)

    def u(self, params, x):
        return jnp.dot(params["a"], jnp.tanh(params["w"] * x + 0.1))

    def loss(self, params, with_terms=False):
        u_xx = vmap(grad(grad(self.u, argnums=1), argnums=1), (None, 0))(params, self.xs)
        residual = jnp.mean((u_xx + jnp.sin(jnp.pi * self.xs)) ** 2)
        boundary = self.u(params, 0.0) ** 2 + self.u(params, 1.0) ** 2
        if with_terms:
            return residual + 10.0 * boundary, {"pde": residual, "bc": boundary}
        return residual + 10.0 * boundary

    @partial(jit, static_argnums=(0,))
    def step(self, params):
        total, grads = value_and_grad(self.loss)(params)
        return {name: params[name] - 1e-3 * grads[name] for name in params}, total


def main():
    pinn = PoissonPINN()
    params, before = pinn.step({"a": jnp.ones(4), "w": jnp.arange(4.0)})
    return before, pinn.loss(params, with_terms=True)


# --- proof ---
before, (after, terms) = main()
assert after < before
