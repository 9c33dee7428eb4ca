"""The carry is rebuilt from a comprehension, in another key order."""
import jax


def running_moments(samples, powers=(1, 2)):
    def absorb(totals, x, powers=powers):
        updated = {f"m{p}": totals[f"m{p}"] + x**p for p in reversed(powers)}
        return updated | {"count": totals["count"] + 1}, ()

    start = {"count": 0}
    start.update({f"m{p}": 0.0 for p in powers})
    totals, () = jax.lax.scan(absorb, start, samples)
    count = totals.pop("count")
    return {name: total / count for name, total in totals.items()}


# --- proof ---
import jax.numpy as jnp
assert running_moments(jnp.array([1.0, 3.0])) == {"m1": 2, "m2": 5}
