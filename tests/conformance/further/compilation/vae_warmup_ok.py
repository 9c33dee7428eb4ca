"""The static argument is computed from the step count, but takes only two values."""
import functools as ft

import jax
import jax.numpy as jnp


def elbo_terms(params, x):
    mean, log_var = x @ params["enc"], params["log_var"]
    reconstruction = jnp.mean((mean @ params["enc"].T - x) ** 2)
    return reconstruction, 0.5 * jnp.mean(mean**2 + jnp.exp(log_var) - log_var - 1)


@ft.partial(jax.jit, static_argnames=["beta"])
def update(params, x, *, beta):
    def loss(p):
        reconstruction, kl = elbo_terms(p, x)
        return reconstruction + beta * kl if beta else reconstruction

    return jax.tree.map(lambda p, g: p - 0.05 * g, params, jax.grad(loss)(params))


def kl_weight(step, total):
    return 0.0 if step < total // 4 else 1.0


def fit(batches):
    params = {"enc": 0.1 * jnp.ones((4, 2)), "log_var": jnp.zeros(2)}
    for step, x in enumerate(batches):
        params = update(params, x, beta=kl_weight(step, len(batches)))
    return params


# --- proof ---
traces, original = [], elbo_terms
elbo_terms = lambda *a: (traces.append(1), original(*a))[1]
fit([jnp.ones((3, 4))] * 10)
assert len(traces) == 2
