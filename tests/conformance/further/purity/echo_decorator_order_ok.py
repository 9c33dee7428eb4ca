"""The printing decorator sits above jit and sees each concrete result."""
import functools

import jax
import jax.numpy as jnp


def echo(label):
    def decorate(fn):
        @functools.wraps(fn)
        def wrapper(*args, **kwargs):
            result = fn(*args, **kwargs)
            print(f"{label} = {result}")
            return result

        return wrapper

    return decorate


@echo("npv")
@jax.jit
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
assert len(set(lines)) == 3 and "Trace" not in out.getvalue()
