"""The comprehension's `key` shadows the outer one, and is a different subkey for each prior."""
import jax

PRIORS = {
    "intercept": lambda key, n: jax.random.normal(key, (n,)),
    "slope": lambda key, n: 2.0 * jax.random.normal(key, (n,)),
    "noise": lambda key, n: jax.random.exponential(key, (n,)),
}


def prior_predictive(key, n):
    pairs = zip(PRIORS.items(), jax.random.split(key, len(PRIORS)))
    return {name: draw(key, n) for (name, draw), key in pairs}


def main():
    return prior_predictive(jax.random.key(21), 100)


# --- proof ---
draws = main()
assert (draws["slope"] != 2 * draws["intercept"]).all()
