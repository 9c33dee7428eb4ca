"""A penalty is added to the loss through .item(), so it has no gradient."""
import jax
import jax.numpy as jnp


def roughness(profile):
    return jnp.sum(jnp.diff(profile) ** 2)


def loss(profile, target):
    penalty = roughness(profile)
    misfit = jnp.sum((profile - target) ** 2)
    return misfit + 0.5 * penalty.item(), {"misfit": misfit}  # expect: JAX7


def main():
    profile = jnp.array([0.0, 1.0])
    return jax.grad(loss, has_aux=True)(profile, profile)[0]  # allow: JAX7


# --- proof ---
assert main().tolist() == [0.0, 0.0]
