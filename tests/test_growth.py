"""A value that doubles with each line must not double the work."""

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
