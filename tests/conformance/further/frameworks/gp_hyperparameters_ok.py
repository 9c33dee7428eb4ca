"""The scan body drops the new state of a chain in which every transform is stateless."""
import jax
import jax.numpy as jnp
import optax


def negative_evidence(theta, x, y):
    gram = jnp.exp(-0.5 * ((x[:, None] - x[None]) / jnp.exp(theta["log_length"])) ** 2)
    gram = gram + jnp.exp(theta["log_noise"]) * jnp.eye(x.size)
    return 0.5 * y @ jnp.linalg.solve(gram, y) + 0.5 * jnp.linalg.slogdet(gram)[1]


def fit(x, y, steps=10):
    solver = optax.chain(optax.clip_by_global_norm(1.0), optax.sgd(0.05))
    start = {"log_length": jnp.zeros(()), "log_noise": jnp.zeros(())}
    opt_state = solver.init(start)

    def step(theta, _):
        value, grads = jax.value_and_grad(negative_evidence)(theta, x, y)
        updates, _ = solver.update(grads, opt_state, theta)
        return optax.apply_updates(theta, updates), value

    theta, values = jax.lax.scan(step, start, length=steps)
    return theta, opt_state, values


# --- proof ---
xs = jnp.linspace(0, 3, 5)
theta, state, values = fit(xs, jnp.sin(xs))
assert jax.tree.leaves(state) == [] and values[-1] < values[0]
