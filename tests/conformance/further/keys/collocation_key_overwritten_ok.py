"""The fixed seed is only a default, and every caller passes a key."""
import jax
import jax.numpy as jnp


def collocation_points(count, key=None):
    if key is None:
        key = jax.random.key(1234)
    return jax.random.uniform(key, (count,), maxval=jnp.pi)


@jax.jit
def residual(frequency, key):
    xs = collocation_points(16, key)
    slope = jax.vmap(jax.grad(lambda x: jnp.sin(frequency * x)))(xs)
    return jnp.mean((slope - jnp.cos(xs)) ** 2)


def main():
    keys = jax.random.split(jax.random.key(0), 4)
    return [float(residual(1.3, key)) for key in keys]


# --- proof ---
assert len(set(main())) == 4
