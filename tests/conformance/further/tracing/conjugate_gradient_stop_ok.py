"""`or` and `and` in the predicate act on closed-over Python values first."""
from collections import namedtuple

import jax.numpy as jnp
from jax import lax

Iterate = namedtuple("Iterate", "x r p rr k")


def conjugate_gradient(matvec, b, tol=1e-5, maxiter=None):
    def unfinished(it):
        limit = maxiter or 10 * b.size
        threshold = tol is not None and tol**2
        return (it.k < limit) & (it.rr > threshold)

    def advance(it):
        ap = matvec(it.p)
        alpha = it.rr / (it.p @ ap)
        r = it.r - alpha * ap
        rr = r @ r
        return Iterate(it.x + alpha * it.p, r, r + rr / it.rr * it.p, rr, it.k + 1)

    start = Iterate(jnp.zeros_like(b), b, b, b @ b, 0)
    return lax.while_loop(unfinished, advance, start).x


def main():
    stiffness = 2 * jnp.eye(3) - jnp.eye(3, k=1) - jnp.eye(3, k=-1)
    return conjugate_gradient(lambda v: stiffness @ v, jnp.ones(3))


# --- proof ---
assert jnp.allclose(main(), jnp.array([1.5, 2.0, 1.5]), atol=1e-4)
