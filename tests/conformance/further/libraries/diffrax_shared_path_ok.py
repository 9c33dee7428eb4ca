"""One Brownian path is evaluated over two intervals, which spends no key twice."""
import diffrax
import jax


def path(key):
    return diffrax.VirtualBrownianTree(0.0, 1.0, tol=0.1, shape=(), key=key)


def shocks(key):
    equity = path(key)
    return equity.evaluate(0.0, 0.5), equity.evaluate(0.5, 1.0)


def main():
    return shocks(jax.random.key(0))


# --- proof ---
first, second = main()
assert first != second
