"""A program has the same findings however it is spelt."""

from collections import Counter
from pathlib import Path

import pytest
from markdown_suites import read_suite
from respellings import RESPELLINGS, as_it_is, respelt

import jaxlint
from jaxlint.engine import budgets

SUITES = sorted((Path(__file__).parent / "suites").rglob("*.md"))
# Removed names are about spelling, and rewriting drops the comments that suppress.
SUITES = [path for path in SUITES if not path.name.startswith(("JAX0", "JAX9"))]
KNOWN_TO_DIFFER = {
    "with_keywords": "Arrays of indices whose largest is known, and `take`",
    "with_named_tests": "The new scale of the loss is logged, and not kept",
    "without_jit_decorators": "A function's loop must show that it is not traced",
}


def spelt(case, respelling):
    files = {n: respelt(t, respelling) if n.endswith(".py") else t for n, t in case.files.items()}
    return case._replace(files=files)


def codes_in(case, folder):
    case.write(folder)
    return Counter(item.code for item in jaxlint.check_paths(folder, ignore=["JAX9"]))


@pytest.mark.parametrize("suite", SUITES, ids=lambda path: path.stem)
def test_respelling_changes_no_finding(suite, tmp_path, monkeypatch):
    monkeypatch.setattr(budgets, "SMALL_FILE_LINES", 0)  # So the cues are tested too.
    differing, known = set(), set()
    for number, case in enumerate(read_suite(suite)):
        plain = spelt(case, as_it_is)
        expected = codes_in(plain, tmp_path / str(number))
        for respelling in RESPELLINGS:
            name, other = respelling.__name__, spelt(case, respelling)
            if other != plain and codes_in(other, tmp_path / f"{number}{name}") != expected:
                differing.add((name, case.title))
            if case.title == f"{suite.stem}: {KNOWN_TO_DIFFER.get(name)}":
                known.add((name, case.title))
    assert differing == known
