"""The smoothness penalty passes through .item(), so it adds nothing to the gradient."""
import jax
import jax.numpy as jnp


def roughness(slowness):
    return jnp.sum(jnp.diff(slowness) ** 2).item()  # expect: JAX7


def make_objective(ray_lengths, travel_times, weight):
    def objective(slowness):
        misfit = jnp.mean((ray_lengths @ slowness - travel_times) ** 2)
        return misfit + weight * roughness(slowness)  # allow: JAX7

    return objective


def invert(ray_lengths, travel_times, weight, steps=4):
    gradient = jax.grad(make_objective(ray_lengths, travel_times, weight))  # allow: JAX7
    slowness = jnp.linspace(1.0, 2.0, ray_lengths.shape[1])
    for _ in range(steps):
        slowness = slowness - 0.05 * gradient(slowness)  # allow: JAX7
    return slowness


# --- proof ---
rays, times = jnp.eye(4), jnp.ones(4)
assert (invert(rays, times, 0.0) == invert(rays, times, 3.0)).all()
