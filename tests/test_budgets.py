"""Where the budgets end does not depend on how the code is laid out."""

import pytest

import jaxlint
from jaxlint.engine import budgets

HEAD = "import jax, jax.numpy as jnp\nfrom jax import random\n"


@pytest.fixture(autouse=True)
def large_files(monkeypatch):
    monkeypatch.setattr(budgets, "SMALL_FILE_LINES", 0)


def is_reached(work, filler):
    """Whether a fault is found that a helper leads to only after so much work."""
    rows = [
        f"def entry(key, x: jax.Array):\n{filler} return helper(key, x), random.normal(key)",
        "def helper(given, x):",
        *[" x.note(1, 2, 3)"] * work,
        " return clear(x), random.uniform(given)",
        "def clear(x): x[0] = 0",
    ]
    return bool(jaxlint.check_source(HEAD + "\n".join(rows), select=["JAX401"], isolated=True))


@pytest.mark.parametrize("filler", ["\n", " # Nothing.\n"])
def test_lines_without_code_buy_no_calls(filler):
    works = range(0, 60, 4)
    bare = [is_reached(work, "") for work in works]
    assert bare[0]
    assert not bare[-1]
    assert [is_reached(work, filler * 80) for work in works] == bare


def test_a_key_is_followed_further_than_an_array():
    rows = [
        "def entry(key, x: jax.Array): return outer(key, x), random.normal(key)",
        "def outer(rng, x):",
        *[" x.note(1, 2, 3)"] * 30,
        " return inner(rng, x)",
        "def inner(rng, x): return draw(rng), clear(x)",
        "def draw(rng): return random.uniform(rng)",
        "def clear(x): x[0] = 0",
    ]
    found = jaxlint.check_source(HEAD + "\n".join(rows), isolated=True)
    assert [item.code for item in found] == ["JAX201"]
