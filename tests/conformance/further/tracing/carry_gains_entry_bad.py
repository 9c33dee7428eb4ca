"""The scan body adds an entry to the dict that it carries."""
import jax
import jax.numpy as jnp


def month(account, deposit):
    interest = 0.01 * account["balance"]
    account = {"balance": account["balance"] + interest + deposit, "months": account["months"] + 1}
    statement = {**account, "interest": interest}  # allow: JAX3
    return statement, statement["balance"]  # allow: JAX3


def main():
    opening = {"balance": jnp.float32(100.0), "months": jnp.int32(0)}
    closing, _ = jax.lax.scan(month, opening, jnp.full(12, 10.0))  # expect: JAX3
    return closing


# --- proof ---
import pytest

with pytest.raises(TypeError, match="structure"):
    main()
