"""Legacy keys stored as columns are mapped over axis -1."""
import jax
import jax.numpy as jnp
import jax.random as jr


def thermal_kick(velocity, key, temperature):
    return velocity + jnp.sqrt(temperature) * jr.normal(key, velocity.shape)


def thermostat(velocities, key, temperature):
    key, *lanes = jr.split(key, velocities.shape[-1] + 1)
    columns = jnp.stack(lanes, axis=-1)
    kicked = jax.vmap(thermal_kick, (-1, -1, None), -1)(velocities, columns, temperature)
    return kicked, key


# --- proof ---
import numpy as np
first, key = thermostat(jnp.zeros((3, 4)), jr.PRNGKey(1), 1.0)
second, _ = thermostat(jnp.zeros((3, 4)), key, 1.0)
assert first.shape == (3, 4) and np.unique([first, second]).size == 24
