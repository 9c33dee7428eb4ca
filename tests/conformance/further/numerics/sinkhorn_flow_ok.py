"""The while_loop sits under grad, but its input is detached, as the envelope theorem allows."""
import jax
import jax.numpy as jnp
from jax.lax import stop_gradient, while_loop


def sinkhorn(kernel, tol=1e-4):
    def unconverged(state):
        return state[1] > tol

    def iterate(state):
        u, _ = state
        new = 1.0 / (kernel @ (1.0 / (kernel.T @ u)))
        return new, jnp.max(jnp.abs(new - u))

    u, _ = while_loop(unconverged, iterate, (jnp.ones(kernel.shape[0]), jnp.float32(1.0)))
    return u[:, None] * kernel / (kernel.T @ u)[None, :]


def transport_cost(x, y, epsilon=1.0):
    cost = jnp.sum((x[:, None] - y[None]) ** 2, axis=-1)
    plan = sinkhorn(jnp.exp(-stop_gradient(cost) / epsilon))
    return jnp.sum(plan * cost)


@jax.jit
def flow_step(particles, target):
    return particles - 0.1 * jax.grad(transport_cost)(particles, target)


# --- proof ---
moved = flow_step(jnp.eye(3), 0.5 * jnp.eye(3))
assert transport_cost(moved, 0.5 * jnp.eye(3)) < transport_cost(jnp.eye(3), 0.5 * jnp.eye(3))
