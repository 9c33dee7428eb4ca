"""allow_int lets an integer leaf sit beside the weights."""
import jax
import jax.numpy as jnp


def lookup_loss(state):
    return state["table"][state["row"]] ** 2


def table_gradient(table, row: int):
    state = {"table": table, "row": jnp.asarray(row, jnp.int32)}
    slopes = jax.grad(lookup_loss, allow_int=True)(state)
    return {name: g for name, g in slopes.items() if g.dtype != jax.dtypes.float0}


# --- proof ---
slopes = table_gradient(jnp.array([1.0, 3.0]), 1)
assert list(slopes) == ["table"] and slopes["table"].tolist() == [0, 6]
