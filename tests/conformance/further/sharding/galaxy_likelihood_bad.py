"""lax.map walks the axis over which the catalogue is split, so each device gathers all of it."""
import jax
import numpy as np
from jax import lax
from jax import numpy as jnp
from jax import sharding as shd

mesh = shd.Mesh(np.asarray(jax.devices()), ("objects",))


def load_spectra(n_galaxies=1024, n_pixels=512):
    flux = np.random.default_rng(3).normal(size=(n_galaxies, n_pixels)).astype("float32")
    return jax.device_put(flux, shd.NamedSharding(mesh, shd.PartitionSpec("objects", None)))


@jax.jit
def log_likelihood(template, spectra):
    def chi2(block):
        return jnp.sum((block - template) ** 2)

    blocks = spectra.reshape(8, -1, spectra.shape[-1])  # allow: JAX5
    return -0.5 * lax.map(chi2, blocks).sum()  # expect: JAX5


def main():
    spectra = load_spectra()
    return log_likelihood(jnp.zeros(512), spectra)  # allow: JAX5


# --- proof ---
text = log_likelihood.lower(jnp.zeros(512), load_spectra()).compile().as_text()
assert "all-gather(" in text
