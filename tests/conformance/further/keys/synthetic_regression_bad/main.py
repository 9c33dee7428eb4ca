"""A helper in another module splits the key, and the caller then splits it again."""
import jax
import jax.numpy as jnp

from synthetic import make_problem


def experiment(seed, n=6, d=3):
    key = jax.random.PRNGKey(seed)
    x, y, truth = make_problem(key, n, d)  # allow: JAX2
    init_key, order_key = jax.random.split(key)  # expect: JAX2
    w = jax.random.normal(init_key, (d,))  # allow: JAX2
    errors = [jnp.linalg.norm(w - truth)]
    for i in jax.random.permutation(order_key, n):  # allow: JAX2
        w = w - 0.05 * (x[i] @ w - y[i]) * x[i]
        errors.append(jnp.linalg.norm(w - truth))
    return errors


# --- proof ---
assert experiment(0)[0] == 0
