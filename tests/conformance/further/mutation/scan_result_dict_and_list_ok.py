"""The dicts and lists that scan and vmap return accept item assignment."""
import jax


def tick(level, inflow):
    level = 0.5 * level + inflow
    return level, {"level": level, "flows": [inflow, 0.5 * level]}


def simulate(inflows):
    _, log = jax.lax.scan(tick, 0.0, inflows)
    log["flows"][1] = -log["flows"][1]
    return log


def summarise(scenarios):
    logs = jax.jit(jax.vmap(simulate))(scenarios)
    logs["peak"] = logs["level"].max(axis=1)
    del logs["level"]
    logs["flows"].reverse()
    return logs


# --- proof ---
import jax.numpy as jnp
logs = summarise(jnp.ones((3, 2)))
assert logs["peak"].tolist() == [1.5] * 3 and logs["flows"][0][0].tolist() == [-0.5, -0.75]
