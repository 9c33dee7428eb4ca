"""out= goes to NumPy with a NumPy buffer, though the input comes from JAX."""
import jax
import numpy as xp


def misfit(spectrum, mixing, observed):
    return ((mixing @ spectrum - observed) ** 2).sum()


misfit_grad = jax.jit(jax.grad(misfit))


def nonnegative_unmix(mixing, observed, rate=0.25, iterations=20):
    spectrum = xp.zeros(mixing.shape[1], dtype=xp.float32)
    for _ in range(iterations):
        trial = spectrum - rate * misfit_grad(spectrum, mixing, observed)
        xp.maximum(trial, 0.0, out=spectrum)
    return spectrum


def main():
    return nonnegative_unmix(xp.eye(2), xp.array([1.0, -1.0]))


# --- proof ---
assert xp.allclose(main(), [1.0, 0.0], atol=1e-3)
