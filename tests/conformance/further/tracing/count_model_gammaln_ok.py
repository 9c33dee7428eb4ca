"""SciPy's gammaln is applied only to data, which grad leaves concrete."""
import jax
import jax.numpy as jnp
import numpy as onp
from scipy import special


def log_pmf(counts, rate):
    norm = -special.gammaln(counts + 1)
    return norm + counts * jnp.log(rate) - rate


def neg_log_likelihood(theta, design, counts):
    rate = jnp.exp(design @ theta["beta"])
    return -log_pmf(counts, rate * jnp.exp(theta["log_r"])).mean()


def fit(design, counts, steps=3):
    theta = {"beta": jnp.zeros(design.shape[1]), "log_r": jnp.zeros(())}
    score = jax.grad(neg_log_likelihood)
    for _ in range(steps):
        grads = score(theta, design, counts)
        theta = jax.tree.map(lambda p, g: p - 0.05 * g, theta, grads)
    return theta


def main():
    return fit(onp.array([[0.0], [1.0], [2.0]]), onp.array([1.0, 3.0, 6.0]))


# --- proof ---
assert main()["beta"][0] > 0
