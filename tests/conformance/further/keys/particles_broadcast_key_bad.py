"""vmap broadcasts one key to all particles, so they all get the same process noise."""
import jax
import jax.numpy as jnp


def propagate(particle, velocity, key):  # allow: JAX2
    return particle + velocity + 0.2 * jax.random.normal(key, particle.shape)  # allow: JAX2


@jax.jit
def predict(particles, velocity, key):
    return jax.vmap(propagate, in_axes=(0, None, None))(particles, velocity, key)  # expect: JAX2


def main():
    return predict(jnp.zeros((100, 2)), jnp.array([1.0, 0.0]), jax.random.key(9))  # allow: JAX2


# --- proof ---
assert len(jnp.unique(main(), axis=0)) == 1
