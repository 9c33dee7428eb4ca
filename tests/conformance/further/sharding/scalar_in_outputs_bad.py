"""One out_shardings entry that splits rows also covers the scalar loss."""
import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P

mesh = Mesh(np.array(jax.devices()), ("data",))
rows = NamedSharding(mesh, P("data"))  # allow: JAX5


def td_errors(values, targets):
    errors = targets - values
    return errors, jnp.mean(errors**2)  # allow: JAX5


evaluate = jax.jit(td_errors, in_shardings=rows, out_shardings=rows)  # expect: JAX5


def main():
    return evaluate(np.zeros((16, 4), np.float32), np.ones((16, 4), np.float32))  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(ValueError, match="rank"):
    main()
