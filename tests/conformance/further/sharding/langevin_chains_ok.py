"""The key is broadcast, and each chain folds in its own mapped identifier."""
import jax
import jax.numpy as jnp
import jax.random as jr


def log_density(theta):
    return -0.5 * jnp.sum(theta**2) - 0.1 * jnp.sum(theta**4)


def ula(key, chain, theta, step_size):
    def transition(position, k):
        noise = jr.normal(k, position.shape)
        drift = step_size * jax.grad(log_density)(position)
        position = position + drift + jnp.sqrt(2 * step_size) * noise
        return position, position

    _, draws = jax.lax.scan(transition, theta, jr.split(jr.fold_in(key, chain), 20))
    return draws


run_chains = jax.pmap(ula, in_axes=(None, 0, 0, None))


def main(seed=0):
    n = jax.local_device_count()
    return run_chains(jr.PRNGKey(seed), jnp.arange(n), jnp.zeros((n, 3)), 0.05)


# --- proof ---
import numpy as np

assert len(set(np.asarray(main())[:, -1, 0].tolist())) == 8
