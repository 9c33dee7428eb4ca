"""A filter's predict step returns the key it drew from, and the caller draws from it again."""
import jax
import jax.numpy as jnp


def predict(key, particles):
    noise = jax.random.normal(key, particles.shape)  # allow: JAX2
    return key, particles + noise, noise  # allow: JAX2


def roughen(key, particles):
    key, sub = jax.random.split(key)
    return key, particles + 0.01 * jax.random.normal(sub, particles.shape)


def main():
    key, particles = roughen(jax.random.key(5), jnp.zeros(16))
    shocks = []
    for _ in range(3):
        key, particles, noise = predict(key, particles)  # expect: JAX2
        shocks.append(noise)
    return shocks


# --- proof ---
shocks = {tuple(noise.tolist()) for noise in main()}
assert len(shocks) == 1
