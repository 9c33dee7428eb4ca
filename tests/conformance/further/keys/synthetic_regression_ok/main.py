"""The key goes to a shape-only call and to a manifest before the one split that spends it."""
import jax
import jax.numpy as jnp

from synthetic import make_problem


def experiment(seed, n=6, d=3):
    key = jax.random.PRNGKey(seed)
    _, _, spec = jax.eval_shape(lambda k: make_problem(k, n, d), key)
    print("root key", jax.random.key_data(key))
    data_key, init_key, order_key = jax.random.split(key, 3)
    x, y, truth = make_problem(data_key, n, d)
    w = jax.random.normal(init_key, spec.shape)
    errors = [jnp.linalg.norm(w - truth)]
    for i in jax.random.permutation(order_key, n):
        w = w - 0.05 * (x[i] @ w - y[i]) * x[i]
        errors.append(jnp.linalg.norm(w - truth))
    return errors


# --- proof ---
assert experiment(0)[0] > 0.1
