"""The chained comparison checks the box itself, which vmap does not map."""
import jax.numpy as jnp
import jax.random as jr
from jax import vmap


def log_prior(theta, box):
    slope, _ = theta
    low, high = box
    if not -jnp.inf < low < high < jnp.inf:
        raise ValueError("the prior needs a finite interval")
    inside = (low < slope) & (slope < high)
    return jnp.where(inside, -jnp.log(high - low), -jnp.inf)


def log_posterior(theta, box, x, y):
    residual = y - theta[0] * x - theta[1]
    return log_prior(theta, box) - 0.5 * residual @ residual


ensemble_logp = vmap(log_posterior, in_axes=(0, None, None, None))


def metropolis(key, walkers, *data):
    move_key, accept_key = jr.split(key)
    proposal = walkers + 0.1 * jr.normal(move_key, walkers.shape)
    log_ratio = ensemble_logp(proposal, *data) - ensemble_logp(walkers, *data)
    accept = jnp.log(jr.uniform(accept_key, log_ratio.shape)) < log_ratio
    return jnp.where(accept[:, None], proposal, walkers)


def main():
    x = jnp.arange(3.0)
    return metropolis(jr.key(1), jnp.zeros((4, 2)), (-5.0, 5.0), x, 2 * x)


# --- proof ---
assert main().shape == (4, 2)
