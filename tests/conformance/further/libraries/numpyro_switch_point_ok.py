"""The model branches on its data and options, which MCMC leaves concrete."""
import jax
import numpy as np
import numpyro
import numpyro.distributions as dist
from numpyro.infer import MCMC, NUTS


def model(counts, robust=False):
    level = numpyro.sample("level", dist.Normal(0.0, 1.0))
    spread = 2.0 if robust or counts.max() > 10 else 1.0
    numpyro.sample("counts", dist.Normal(level, spread), obs=counts)


def main():
    mcmc = MCMC(NUTS(model), num_warmup=1, num_samples=2, progress_bar=False)
    mcmc.run(jax.random.key(0), np.ones(3), robust=False)
    return mcmc.get_samples()


# --- proof ---
assert main()["level"].shape == (2,)
