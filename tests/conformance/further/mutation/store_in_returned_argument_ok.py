"""A store into a jitted argument is visible because the alias is returned."""
import jax


@jax.jit
def observe(state, reward):
    stats = state["stats"]
    stats["count"] += 1
    stats["mean"] += (reward - stats["mean"]) / stats["count"]
    return stats


state = {"stats": {"count": 0, "mean": 0.0}}
for reward in (1.0, 2.0, 6.0):
    state["stats"] = observe(state, reward)


# --- proof ---
assert state["stats"] == {"count": 3, "mean": 3}
