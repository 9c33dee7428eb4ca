"""The treated and the control group are simulated from the same key."""
import jax
import numpyro
import numpyro.distributions as dist
from numpyro.infer import Predictive


def outcome(name):
    return numpyro.sample(name, dist.Normal(0.0, 1.0))


def trial(key):
    simulate = Predictive(outcome, num_samples=4)
    treated = simulate(key, "y")["y"]  # allow: JAX2
    control = simulate(key, "y")["y"]  # expect: JAX2
    return treated, control


def main():
    return trial(jax.random.key(0))


# --- proof ---
treated, control = main()
assert (treated == control).all()
