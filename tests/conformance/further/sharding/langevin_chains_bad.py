"""The key is broadcast to every device, so all chains get the same Langevin noise."""
import jax
import jax.numpy as jnp
import jax.random as jr


def log_density(theta):
    return -0.5 * jnp.sum(theta**2) - 0.1 * jnp.sum(theta**4)


def ula(key, theta, step_size):
    def transition(position, k):
        noise = jr.normal(k, position.shape)  # expect: JAX5|JAX2
        drift = step_size * jax.grad(log_density)(position)
        position = position + drift + jnp.sqrt(2 * step_size) * noise  # allow: JAX5
        return position, position

    _, draws = jax.lax.scan(transition, theta, jr.split(key, 20))  # allow: JAX5|JAX2
    return draws


run_chains = jax.pmap(ula, in_axes=(None, 0, None))  # allow: JAX5|JAX2


def main(seed=0):
    starts = jnp.zeros((jax.local_device_count(), 3))
    return run_chains(jr.PRNGKey(seed), starts, 0.05)  # allow: JAX5|JAX2


# --- proof ---
import numpy as np

draws = np.asarray(main())
assert (draws == draws[0]).all() and draws.std() > 0
