"""The split is as long as the list of names, so a third key exists."""
import jax

PARTS = ("prey", "predator", "weather")


def initial_state(key):
    keys = jax.random.split(key, len(PARTS))
    prey = jax.random.uniform(keys[0])
    predator = jax.random.uniform(keys[1])
    weather = jax.random.uniform(keys[2])
    return prey, predator, weather


def main():
    return initial_state(jax.random.PRNGKey(0))


# --- proof ---
_, predator, weather = main()
assert predator != weather
