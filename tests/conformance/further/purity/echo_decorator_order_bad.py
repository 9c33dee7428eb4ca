"""A decorator that prints the result sits under jit, so it prints one tracer."""
import functools

import jax
import jax.numpy as jnp


def echo(label):
    def decorate(fn):
        @functools.wraps(fn)
        def wrapper(*args, **kwargs):
            result = fn(*args, **kwargs)
            print(f"{label} = {result}")  # expect: JAX1
            return result

        return wrapper

    return decorate


@jax.jit
@echo("npv")  # allow: JAX1
def net_present_value(rate, cash_flows):
    years = jnp.arange(cash_flows.shape[0])
    return jnp.sum(cash_flows / (1 + rate) ** years)


def main():
    flows = jnp.array([-100.0, 40.0, 40.0, 40.0])
    return [net_present_value(rate, flows) for rate in (0.01, 0.05, 0.1)]


# --- proof ---
import contextlib
import io

with contextlib.redirect_stdout(io.StringIO()) as out:
    main()
lines = out.getvalue().splitlines()
assert len(lines) == 1 and "Trace" in lines[0]
