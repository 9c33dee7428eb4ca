"""A leftover debugging line replaces the key that was passed in with a fixed one."""
import jax
import jax.numpy as jnp


def collocation_points(count, key):
    key = jax.random.key(1234)  # expect: JAX2
    return jax.random.uniform(key, (count,), maxval=jnp.pi)  # allow: JAX2


@jax.jit
def residual(frequency, key):
    xs = collocation_points(16, key)  # allow: JAX2
    slope = jax.vmap(jax.grad(lambda x: jnp.sin(frequency * x)))(xs)
    return jnp.mean((slope - jnp.cos(xs)) ** 2)


def main():
    keys = jax.random.split(jax.random.key(0), 4)
    return [float(residual(1.3, key)) for key in keys]  # allow: JAX2


# --- proof ---
assert len(set(main())) == 1
