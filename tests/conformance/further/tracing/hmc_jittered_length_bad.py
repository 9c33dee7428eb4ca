"""A trajectory length drawn under jit reaches range() in the integrator."""
from functools import partial

from jax import grad, jit, random
import jax.numpy as np


def potential(q):
    return 0.5 * np.sum(q**2)


def leapfrog(q, p, eps, n_steps):
    force = grad(potential)
    for _ in range(n_steps):  # expect: JAX3
        p = p - 0.5 * eps * force(q)
        q = q + eps * p
        p = p - 0.5 * eps * force(q)
    return q, p


def transition(key, q, eps, max_steps):
    k_mom, k_jitter, k_acc = random.split(key, 3)
    p = random.normal(k_mom, q.shape)
    length = random.randint(k_jitter, (), 1, max_steps + 1)
    q_new, p_new = leapfrog(q, p, eps, length)  # allow: JAX3
    delta = potential(q) - potential(q_new) + 0.5 * np.sum(p**2 - p_new**2)
    return np.where(np.log(random.uniform(k_acc)) < delta, q_new, q)


def main(seed=0):
    kernel = jit(partial(transition, max_steps=4))
    q = np.ones(2)
    for key in random.split(random.PRNGKey(seed), 3):
        q = kernel(key, q, 0.1)
    return q


# --- proof ---
from jax import errors
import pytest

with pytest.raises(errors.TracerIntegerConversionError):
    main()
