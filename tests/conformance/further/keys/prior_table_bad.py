"""A dict comprehension gives one key to every prior in a table."""
import jax

PRIORS = {
    "intercept": lambda key, n: jax.random.normal(key, (n,)),  # allow: JAX2
    "slope": lambda key, n: 2.0 * jax.random.normal(key, (n,)),  # allow: JAX2
    "noise": lambda key, n: jax.random.exponential(key, (n,)),  # allow: JAX2
}


def prior_predictive(key, n):
    return {name: draw(key, n) for name, draw in PRIORS.items()}  # expect: JAX2


def main():
    return prior_predictive(jax.random.key(21), 100)  # allow: JAX2


# --- proof ---
draws = main()
assert (draws["slope"] == 2 * draws["intercept"]).all()
