"""A third key is taken from a split in two, which silently repeats the second."""
import jax

PARTS = ("prey", "predator", "weather")


def initial_state(key):
    keys = jax.random.split(key)
    prey = jax.random.uniform(keys[0])
    predator = jax.random.uniform(keys[1])
    weather = jax.random.uniform(keys[2])  # expect: JAX7|JAX2
    return prey, predator, weather


def main():
    return initial_state(jax.random.PRNGKey(0))


# --- proof ---
_, predator, weather = main()
assert predator == weather
