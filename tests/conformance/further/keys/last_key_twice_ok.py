"""An array of five keys is read as a slice, at index 3 and at index -1."""
import jax
import jax.numpy as jnp


def make_galaxies(key, n):
    keys = jax.random.split(key, 5)
    position = jax.vmap(lambda k: jax.random.normal(k, (n,)))(keys[:3])
    log_mass = 10 + jax.random.normal(keys[3], (n,))
    colour = jax.random.normal(keys[-1], (n,))
    return position.T, log_mass, colour


def main():
    _, log_mass, colour = make_galaxies(jax.random.key(42), 400)
    return jnp.corrcoef(log_mass, colour)[0, 1]


# --- proof ---
assert abs(main()) < 0.2
