"""The carried key never changes, but the body folds the event count into it."""
import jax.numpy as jnp
from jax import lax, random


def birth_death(key, population, birth, death, t_end, max_events=12):
    def running(state):
        _, t, n, events, _ = state
        return (t < t_end) & (n > 0) & (events < max_events)

    def react(state):
        key, t, n, events, waits = state
        k_wait, k_kind = random.split(random.fold_in(key, events))
        wait = random.exponential(k_wait)
        born = random.bernoulli(k_kind, birth / (birth + death))
        t = t + wait / (n * (birth + death))
        return key, t, n + jnp.where(born, 1, -1), events + 1, waits.at[events].set(wait)

    start = (key, 0.0, population, 0, jnp.zeros(max_events))
    _, t, n, _, waits = lax.while_loop(running, react, start)
    return t, n, waits


# --- proof ---
_, _, waits = birth_death(random.key(1), 50, 1.0, 1.0, 100.0)
assert len(set(waits.tolist())) == 12
