"""The work must grow in step with the code. It is counted in calls, and never timed."""

import itertools
import sys
import threading

import pytest

import jaxlint

FAULT = " jnp.zeros(3)[0] = 1"


def rows_found(rows):
    return [item.location.row for item in jaxlint.check_source("\n".join(rows))]


def wrapped_by_choice(first, second, count):
    rows = ["import functools, jax, jax.numpy as jnp", "def f(x): x[0] = 1"]
    rows += ["def g(c, x):", " a = f"]
    return rows + [f" a = {first}(a) if c[{i}] else {second}(a)" for i in range(count)]


@pytest.mark.parametrize("wrappers", [("jax.jit", "jax.vmap"), ("functools.partial",) * 2])
def test_a_long_chain_of_chosen_wrappers_is_passed(wrappers):
    rows = [*wrapped_by_choice(*wrappers, 40), " a(x)", FAULT]
    assert rows_found(rows)[-1] == len(rows)


def test_a_short_chain_of_chosen_wrappers_is_followed():
    rows = wrapped_by_choice("functools.partial", "functools.partial", 4)
    assert rows_found([*rows, " a(jnp.ones(3))"]) == [2]


def test_an_index_made_of_itself_is_passed():
    rows = ["import jax.numpy as jnp", "def g(x):", " t = (0, 1)", *[" t = (t, t)"] * 40]
    rows += [" y = jnp.ones(3)[t], x[t]", FAULT]
    assert rows_found(rows) == [len(rows)]


def test_flags_that_are_made_of_each_other_do_not_double_with_each_line():
    rows = ["import jax.numpy as jnp", "def f(a, x):"]
    rows += [f" b, c = a and x[{i}], a and x.y[{i}]; a = b and c" for i in range(60)]
    rows += [" if a:", " " + FAULT]
    assert rows_found(rows) == [len(rows)]


def test_a_key_is_spent_at_the_last_of_many_exits():
    rows = ["from jax import random", "def f(key, c):", " while True:"]
    rows += [f"  x{i} = {i}\n  if c[{i}]: break" for i in range(200)]
    rows += ["  x = random.normal(key)", "  break", " return random.normal(key)"]
    rows = "\n".join(rows).splitlines()
    assert rows_found(rows) == [len(rows)]


# The first lines, and those that are repeated, with a number for each `{i}`.
REPEATED = {
    "wrappers": ("def f(x):\n a = abs", " a = jax.jit(jax.vmap(a))"),
    "cases": ("def f(key, c):\n if c == -1: pass", " elif c == {i}: return random.normal(key)"),
    "methods": (
        "class A:\n def __init__(self, key): self.key = key",
        " def sample_{i}(self): return random.normal(self.key)",
    ),
    "reused keys": (
        "def f(key):",
        " k{i} = random.fold_in(key, {i})\n x = random.normal(k{i}) + random.normal(k{i})",
    ),
    "branches": ("@jax.jit\ndef f(x, c):", " if c.a{i}: y = float(x)"),
    "copies": ("def f(x):", " y{i} = x.at[0].set(1)"),
    "unread updates": ("def f():", " a{i} = jnp.ones(3)\n a{i} = a{i}.at[0].set(1)"),
    "host draws": ("import numpy as np\n@jax.jit\ndef f(x):", " x = x + np.random.rand()"),
    "split keys": (
        "def f(key):",
        " key, k{i} = random.split(key)\n x = random.normal(k{i}) + random.normal(k{i})",
    ),
    "returns between draws": (
        "def f(key, c):",
        " key, k = random.split(key)\n x = random.normal(k)\n if c[{i}]: return x",
    ),
    "breaks between draws": (
        "def f(key, c):\n for t in c:",
        "  key, k = random.split(key)\n  x = random.normal(k)\n  if c[{i}]: break",
    ),
    "one key mended again and again": (
        "def f(key):",
        " key = g({i})\n y = random.normal(key) + random.normal(key)",
    ),
    "sizes": ("@jax.jit\ndef f(x, n):", " x = x + jnp.zeros(n + {i})"),
    "operators": ("@jax.jit\ndef f(x):", " y = x.any() or x.all()"),
    "flags": ("@jax.jit\ndef f(x, c):", " y = 1 if c else 0"),
    "stores": ("def f():\n x = jnp.ones(3)", " x[{i}] = 1"),
    "prints": ("@jax.jit\ndef f(x):", " print(x)"),
    "timings": (
        "import time\nf = jax.jit(jnp.sin)",
        "t = time.time()\ny = f(jnp.ones(3))\nprint(time.time() - t)",
    ),
}


def calls_made(head, repeated, count):
    rows = ["import jax, jax.numpy as jnp", "from jax import random", head]
    rows += [repeated.format(i=i) for i in range(count)]
    calls = itertools.count()
    outer = sys.getprofile(), threading.getprofile()
    for install in (sys.setprofile, threading.setprofile):
        install(lambda *_: next(calls))
    try:
        found = jaxlint.check_source("\n".join(rows))
    finally:
        sys.setprofile(outer[0])
        threading.setprofile(outer[1])
    assert not [item for item in found if item.code.startswith("JAX0")]
    return next(calls)


@pytest.mark.parametrize("shape", REPEATED)
def test_three_times_the_code_takes_about_three_times_the_calls(shape):
    calls_made(*REPEATED[shape], 2)  # This one does the imports.
    small, large = (calls_made(*REPEATED[shape], count) for count in (100, 300))
    assert large < 4 * small
