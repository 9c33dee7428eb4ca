"""The head count is named in checkpoint's static_argnums."""
import jax
import jax.numpy as jnp


def head_norm(x, heads):
    grouped = x.reshape(x.shape[0], heads, -1)
    grouped = grouped - grouped.mean(axis=-1, keepdims=True)
    return grouped.reshape(x.shape)


cheap_head_norm = jax.checkpoint(head_norm, static_argnums=(1,))


def loss(scale, x):
    return jnp.sum(cheap_head_norm(scale * x, 2) ** 2)


def main():
    return jax.grad(loss)(1.0, jnp.arange(8.0).reshape(2, 4))


# --- proof ---
assert jnp.isclose(main(), 4.0)
