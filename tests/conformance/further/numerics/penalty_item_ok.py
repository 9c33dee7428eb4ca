"""The penalty's .item() is only reported, and the loss uses the array."""
import jax
import jax.numpy as jnp


def roughness(profile):
    return jnp.sum(jnp.diff(profile) ** 2)


def loss(profile, target):
    penalty = roughness(profile)
    misfit = jnp.sum((profile - target) ** 2)
    return misfit + 0.5 * penalty, {"penalty": penalty.item()}


def main():
    profile = jnp.array([0.0, 1.0])
    return jax.grad(loss, has_aux=True)(profile, profile)[0]


# --- proof ---
assert main().tolist() == [-1.0, 1.0]
