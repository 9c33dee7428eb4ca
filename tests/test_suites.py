"""Run the Markdown suites: the findings of each rule, and the values that the engine infers."""

from pathlib import Path

import pytest
from markdown_suites import describe, read_suite

import jaxlint
from jaxlint import catalog
from jaxlint.models import library

SUITES = Path(__file__).parent / "suites"
CASES = [case for path in sorted(SUITES.rglob("*.md")) for case in read_suite(path)]


@pytest.fixture
def revealed(monkeypatch, tmp_path):
    """What `reveal` was first given on each line."""
    seen = {}
    call_external = library.call_external

    def spy(machine, name, call):
        if name != "oracle.reveal":
            return call_external(machine, name, call)
        file = machine.frame.scope.source.path.relative_to(tmp_path).as_posix()
        seen.setdefault((file, call.node.lineno), describe(call.args[0]))
        return call.args[0]

    monkeypatch.setattr(library, "call_external", spy)
    return seen


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.title)
def test_case(case, tmp_path, revealed):
    case.write(tmp_path)
    found = [
        (item.filename.relative_to(tmp_path).as_posix(), item.location.row, item.code)
        for item in jaxlint.check_paths(tmp_path)
    ]
    expected = [
        (name, line, code)
        for name, line, codes in case.expectations("error")
        for code in codes.split()
    ]
    assert sorted(found) == sorted(expected)
    values = {(name, line): text for name, line, text in case.expectations("revealed")}
    assert revealed == values


@pytest.mark.parametrize("code", sorted(catalog.RULES.keys() - catalog.FAILURES))
def test_each_rule_has_a_suite_with_a_hit_and_a_near_miss(code):
    cases = list(read_suite(SUITES / "rules" / f"{code}-{catalog.RULES[code].name}.md"))
    hits = [any(code in codes for *_, codes in case.expectations("error")) for case in cases]
    assert set(hits) == {True, False}
