"""The body adds an entry to a copy of the carry, and that copy is the output."""
import jax
import jax.numpy as jnp


def month(account, deposit):
    interest = 0.01 * account["balance"]
    account = {"balance": account["balance"] + interest + deposit, "months": account["months"] + 1}
    statement = {**account, "interest": interest}
    return account, statement


def main():
    opening = {"balance": jnp.float32(100.0), "months": jnp.int32(0)}
    closing, _ = jax.lax.scan(month, opening, jnp.full(12, 10.0))
    return closing


# --- proof ---
assert main()["months"] == 12
