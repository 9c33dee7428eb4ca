"""Each output has its own sharding, and a spec shorter than the rank is legal."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("data",))
rows = NamedSharding(mesh, P("data"))
whole = NamedSharding(mesh, P())


def td_errors(values, targets):
    errors = targets - values
    return errors, jnp.mean(errors**2)


evaluate = jax.jit(td_errors, in_shardings=rows, out_shardings=(rows, whole))


def main():
    return evaluate(np.zeros((16, 4), np.float32), np.ones((16, 4), np.float32))


# --- proof ---
assert main()[1] == 1
