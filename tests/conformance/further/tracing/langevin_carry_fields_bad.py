"""The scan body returns a dict with one more key than the initial carry."""
import jax
import jax.numpy as jnp


def energy(x):
    return jnp.sum((x**2 - 1.0) ** 2)


def run_chain(key, x0, step_size, num_steps):
    def kick(state, step_key):
        value, force = jax.value_and_grad(energy)(state["x"])
        noise = jax.random.normal(step_key, force.shape)
        x = state["x"] - step_size * force + (2 * step_size) ** 0.5 * noise
        new_state = {"x": x, "t": state["t"] + step_size, "energy": value}
        return new_state, x  # allow: JAX3

    state = {"x": x0, "t": jnp.zeros(())}
    keys = jax.random.split(key, num_steps)
    state, path = jax.lax.scan(kick, state, keys)  # expect: JAX3
    return state, path


def main():
    return run_chain(jax.random.key(3), jnp.zeros(2), 0.01, 5)


# --- proof ---
import pytest

with pytest.raises(TypeError, match="structure"):
    main()
