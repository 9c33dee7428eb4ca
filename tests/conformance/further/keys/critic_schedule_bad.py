"""The key is refreshed only on generator steps, so the critic steps between repeat one latent."""
import jax
import jax.numpy as jnp


def critic_gap(critic, shift, real, z):
    return jnp.mean(critic * real) - jnp.mean(critic * (z + shift))


def train_wgan(key, real, steps, n_critic=3, lr=0.05):
    critic, shift, latents = 0.1, 0.0, []
    key, z_key = jax.random.split(key)
    for step in range(1, steps + 1):  # allow: JAX2
        z = jax.random.normal(z_key, real.shape)  # expect: JAX2
        latents.append(z)
        if step % n_critic:
            critic = jnp.clip(critic + lr * jax.grad(critic_gap)(critic, shift, real, z), -1, 1)
            continue
        shift = shift - lr * jax.grad(critic_gap, 1)(critic, shift, real, z)
        key, z_key = jax.random.split(key)
    return shift, latents


# --- proof ---
_, latents = train_wgan(jax.random.key(0), jnp.ones(4), 6)
assert len({float(z[0]) for z in latents}) == 2
