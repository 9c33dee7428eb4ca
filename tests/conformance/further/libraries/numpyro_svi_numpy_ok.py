"""The model gives only its covariates to NumPy."""
import jax
import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
from numpyro.infer import SVI, Trace_ELBO

DOSES = np.array([1.0, 2.0, 4.0])


def model(response):
    slope = numpyro.param("slope", 0.5)
    mean = jnp.log(slope) + np.log(DOSES)
    numpyro.sample("response", dist.Normal(mean, 1.0), obs=response)


def guide(response):
    pass


def main():
    svi = SVI(model, guide, numpyro.optim.Adam(0.1), Trace_ELBO())
    return svi.run(jax.random.key(0), 2, jnp.ones(3), progress_bar=False).params


# --- proof ---
assert main()["slope"] > 0.5
