"""lax.map walks the exposures while the catalogue is split over its second axis."""
import jax
import numpy as np
from jax import lax
from jax import numpy as jnp
from jax import sharding as shd

mesh = shd.Mesh(np.asarray(jax.devices()), ("objects",))


def load_spectra(n_galaxies=256, n_exposures=4, n_pixels=512):
    shape = (n_galaxies, n_exposures, n_pixels)
    flux = np.random.default_rng(3).normal(size=shape).astype("float32")
    return jax.device_put(flux, shd.NamedSharding(mesh, shd.PartitionSpec("objects", None, None)))


@jax.jit
def log_likelihood(template, spectra):
    def chi2(block):
        return jnp.sum((block - template) ** 2)

    blocks = jnp.moveaxis(spectra, 1, 0)
    return -0.5 * lax.map(chi2, blocks).sum()


def main():
    spectra = load_spectra()
    return log_likelihood(jnp.zeros(512), spectra)


# --- proof ---
text = log_likelihood.lower(jnp.zeros(512), load_spectra()).compile().as_text()
assert "all-gather(" not in text and "all-to-all(" not in text
assert np.isfinite(main())
