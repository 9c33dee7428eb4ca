"""Two assets that should be independent get Brownian paths from the same key."""
import diffrax
import jax


def path(key):
    return diffrax.VirtualBrownianTree(0.0, 1.0, tol=0.1, shape=(), key=key)  # allow: JAX2


def shocks(key):
    equity = path(key)  # allow: JAX2
    rates = path(key)  # expect: JAX2
    return equity.evaluate(0.0, 1.0), rates.evaluate(0.0, 1.0)


def main():
    return shocks(jax.random.key(0))


# --- proof ---
first, second = main()
assert first == second
