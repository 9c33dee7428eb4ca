"""A continue skips the line that advances the key."""
import jax.random as jr


def positive_draws(key, tries):
    kept, seen = [], []
    for _ in range(tries):  # allow: JAX2
        draw_key, successor = jr.split(key)  # expect: JAX2
        x = jr.normal(draw_key)  # allow: JAX2
        seen.append(float(x))
        if x < 0:
            continue  # allow: JAX2
        kept.append(x)
        key = successor  # allow: JAX2
    return kept, seen


# --- proof ---
assert len(set(positive_draws(jr.key(0), 20)[1])) < 20
