"""A context manager pushes a tape on a module stack and pops it in the same trace."""
import jax
from contextlib import contextmanager

_TAPES = []


@contextmanager
def recording():
    _TAPES.append({})
    try:
        yield _TAPES[-1]
    finally:
        _TAPES.pop()


def observe(name, value):
    _TAPES[-1][name] = -0.5 * value**2


@jax.jit
def log_joint(mu, y):
    with recording() as tape:
        observe("mu", mu)
        observe("y", y - mu)
    return sum(tape.values())


# --- proof ---
with jax.checking_leaks():
    assert log_joint(1.0, 3.0) == -2.5 and log_joint(0.0, 2.0) == -2 and not _TAPES
