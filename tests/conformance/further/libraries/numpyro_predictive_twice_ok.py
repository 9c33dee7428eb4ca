"""A seed handler takes one key, and gives each sample site its own."""
import jax
import numpyro
import numpyro.distributions as dist


def outcome(name):
    return numpyro.sample(name, dist.Normal(0.0, 1.0))


def trial(key):
    with numpyro.handlers.seed(rng_seed=key):
        treated = outcome("treated")
        control = outcome("control")
    return treated, control


def main():
    return trial(jax.random.key(0))


# --- proof ---
treated, control = main()
assert treated != control
