"""A finally clause advances the key on continue too."""
import jax.random as jr


def positive_draws(key, tries):
    kept, seen = [], []
    for _ in range(tries):
        draw_key, successor = jr.split(key)
        try:
            x = jr.normal(draw_key)
            seen.append(float(x))
            if x < 0:
                continue
            kept.append(x)
        finally:
            key = successor
    return kept, seen


# --- proof ---
assert not (len(set(positive_draws(jr.key(0), 20)[1])) < 20)
