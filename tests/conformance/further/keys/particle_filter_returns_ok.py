"""The predict step returns a key under the same name, but it has been rebound."""
import jax
import jax.numpy as jnp


def predict(key, particles):
    noise, key = (
        jax.random.normal(jax.random.fold_in(key, 0), particles.shape),
        jax.random.fold_in(key, 1),
    )
    return key, particles + noise, noise


def roughen(key, particles):
    key, sub = jax.random.split(key)
    return key, particles + 0.01 * jax.random.normal(sub, particles.shape)


def main():
    key, particles = roughen(jax.random.key(5), jnp.zeros(16))
    shocks = []
    for _ in range(3):
        key, particles, noise = predict(key, particles)
        shocks.append(noise)
    return shocks


# --- proof ---
shocks = {tuple(noise.tolist()) for noise in main()}
assert len(shocks) == 3
