"""Codebook usage is counted with jnp.unique on traced codes."""
import jax
import jax.numpy as jnp


def quantize(codebook, z):
    distance = ((z[:, None] - codebook[None]) ** 2).sum(-1)
    codes = distance.argmin(-1)
    return codebook[codes], codes


def code_entropy(codes, **options):
    _, counts = jnp.unique(codes, return_counts=True, **options)  # expect: JAX3
    return jax.scipy.special.entr(counts / codes.size).sum()


def vq_loss(codebook, z):
    nearest, codes = quantize(codebook, z)
    entropy = code_entropy(codes)  # allow: JAX3
    return jnp.mean((nearest - z) ** 2), jnp.exp(entropy)


@jax.jit
def update(codebook, z):
    grads, perplexity = jax.grad(vq_loss, has_aux=True)(codebook, z)
    return codebook - 0.1 * grads, perplexity


def main():
    z = jnp.eye(3)[:2]
    codebook, perplexity = update(jnp.eye(3), z)
    return perplexity, code_entropy(quantize(codebook, z)[1])


# --- proof ---
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
