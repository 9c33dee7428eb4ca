"""A NumPyro model gives a parameter to NumPy, and SVI traces it."""
import jax
import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
from numpyro.infer import SVI, Trace_ELBO

DOSES = np.array([1.0, 2.0, 4.0])


def model(response):
    slope = numpyro.param("slope", 0.5)
    mean = np.log(slope * DOSES)  # expect: JAX3
    numpyro.sample("response", dist.Normal(mean, 1.0), obs=response)


def guide(response):
    pass


def main():
    svi = SVI(model, guide, numpyro.optim.Adam(0.1), Trace_ELBO())
    return svi.run(jax.random.key(0), 2, jnp.ones(3), progress_bar=False).params  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerArrayConversionError):
    main()
