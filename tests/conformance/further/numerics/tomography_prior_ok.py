"""The .item() under grad reads the observations, on which no gradient is taken."""
import jax
import jax.numpy as jnp


def energy(values):
    return jnp.sum(values**2).item()


def make_objective(ray_lengths, travel_times, weight):
    def objective(slowness):
        misfit = jnp.sum((ray_lengths @ slowness - travel_times) ** 2) / energy(travel_times)
        return misfit + weight * jnp.sum(jnp.diff(slowness) ** 2)

    return objective


def invert(ray_lengths, travel_times, weight, steps=4):
    gradient = jax.grad(make_objective(ray_lengths, travel_times, weight))
    slowness = jnp.linspace(1.0, 2.0, ray_lengths.shape[1])
    for _ in range(steps):
        slowness = slowness - 0.05 * gradient(slowness)
    return slowness


# --- proof ---
rays, times, s = jnp.eye(4), jnp.ones(4), jnp.arange(4.0)
exact = jax.grad(lambda v: jnp.sum((v - times) ** 2) / 4 + 3 * jnp.sum(jnp.diff(v) ** 2))(s)
assert jnp.allclose(jax.grad(make_objective(rays, times, 3.0))(s), exact)
assert jnp.isfinite(invert(rays, times, 3.0)).all()
