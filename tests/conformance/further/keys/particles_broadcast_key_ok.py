"""The broadcast key is folded with each particle's own index."""
import jax
import jax.numpy as jnp


def propagate(particle, velocity, key):
    key = jax.random.fold_in(key, jax.lax.axis_index("particle"))
    return particle + velocity + 0.2 * jax.random.normal(key, particle.shape)


@jax.jit
def predict(particles, velocity, key):
    move_all = jax.vmap(propagate, in_axes=(0, None, None), axis_name="particle")
    return move_all(particles, velocity, key)


def main():
    return predict(jnp.zeros((100, 2)), jnp.array([1.0, 0.0]), jax.random.key(9))


# --- proof ---
assert len(jnp.unique(main(), axis=0)) == 100
