"""The scan body carries the old optimizer state forward instead of the new one."""
import jax
import jax.numpy as jnp
import optax


def negative_evidence(theta, x, y):
    gram = jnp.exp(-0.5 * ((x[:, None] - x[None]) / jnp.exp(theta["log_length"])) ** 2)
    gram = gram + jnp.exp(theta["log_noise"]) * jnp.eye(x.size)
    return 0.5 * y @ jnp.linalg.solve(gram, y) + 0.5 * jnp.linalg.slogdet(gram)[1]


def fit(x, y, steps=10):
    solver = optax.chain(optax.clip_by_global_norm(1.0), optax.adam(0.05))

    def step(carry, _):
        theta, opt_state = carry
        value, grads = jax.value_and_grad(negative_evidence)(theta, x, y)
        updates, new_opt_state = solver.update(grads, opt_state, theta)  # expect: JAX8
        new_theta = optax.apply_updates(theta, updates)
        return (new_theta, opt_state), value  # allow: JAX8

    theta = {"log_length": jnp.zeros(()), "log_noise": jnp.zeros(())}
    return jax.lax.scan(step, (theta, solver.init(theta)), length=steps)  # allow: JAX8


# --- proof ---
xs = jnp.linspace(0, 3, 5)
(theta, state), values = fit(xs, jnp.sin(xs))
assert optax.tree_utils.tree_get(state, "count") == 0
