"""Python is the oracle for which conditions can hold together."""

import itertools

import pytest

import jaxlint

CONDITIONS = [
    *("x", "x is None", "x is True", "x == 0", "x == 1", "x == 'a'", "x == 'b'", "'b' == x"),
    *("x > 0", "x >= 1", "x < 1", "x <= -2.5", "2 < x", "x > 'a'", "x < 1e999"),
    *("x in ('a', 'b')", "x in (None, 0)", "x and y", "x or y", "x == 1 and not y"),
]
TESTS = [*CONDITIONS, *(f"not ({condition})" for condition in CONDITIONS)]
VALUES = [None, False, True, 0, 1, 2, 3, -1, -3, 0.5, 1.5, 1e999, "", "a", "b", "c", [], [0]]


def can_both_hold(first, second):
    code = compile(f"({first}) and ({second})", "test", "eval")
    for x, y in itertools.product(VALUES, (False, True)):
        try:
            if eval(code, {"x": x, "y": y}):
                return True
        except TypeError:
            continue
    return False


@pytest.mark.parametrize("first", TESTS)
def test_a_fault_is_reported_wherever_some_value_reaches_it(first):
    rows = ["import jax.numpy as jnp"]
    reached, ruled_out = set(), set()
    for number, second in enumerate(TESTS):
        rows += [f"def f{number}(x, y):", f" if {first}:", f"  if {second}:"]
        rows.append("   jnp.zeros(3)[0] = 1")
        (reached if can_both_hold(first, second) else ruled_out).add(len(rows))
        if second == f"not ({first})" or first == f"not ({second})":
            opposite = len(rows)
    found = {item.location.row for item in jaxlint.check_source("\n".join(rows))}
    assert reached <= found
    assert opposite in ruled_out - found


@pytest.mark.parametrize("first", TESTS)
def test_key_reuse_is_reported_only_where_some_value_reaches_both_draws(first):
    rows = ["from jax import random"]
    reached = set()
    for number, second in enumerate(TESTS):
        rows += [f"def f{number}(key, x, y):", f" if {first}:", "  a = random.normal(key)"]
        rows += [f" if {second}:", "  return random.uniform(key)"]
        reached |= {len(rows)} if can_both_hold(first, second) else set()
    found = {item.location.row for item in jaxlint.check_source("\n".join(rows))}
    assert found <= reached
    assert found or not reached
