"""`in` and `or` look at the keys of a traced dict, and at None."""
import jax
import jax.numpy as jnp

STOP = (0, 3)


def finished(state):
    stop = jnp.isin(state["token"], jnp.array(STOP))
    if "budget" not in state or state["budget"] is None:
        return stop
    return stop | (state["length"] >= state["budget"])


def greedy_length(table, first):
    def advance(state):
        return {**state, "token": table[state["token"]].argmax(), "length": state["length"] + 1}

    start = {"token": first, "length": 0}
    end = jax.lax.while_loop(lambda s: jnp.logical_not(finished(s)), advance, start)
    return end["length"]


def main():
    return greedy_length(jnp.eye(4, k=1), 1)


# --- proof ---
assert main() == 2
