"""The checker must not confirm a finding just because it was told of one.

`check` is silent on the mended twins, so each fault's finding is planted on its twin: on the same
code, or on the nearest thing to it.
"""

import ast
import difflib
import sys
from pathlib import Path

import pytest

import jaxlint
from jaxlint.runtime import findings, launch, workers
from jaxlint.runtime.records import Suspect, Trial, span_of

CONFORMANCE = Path(__file__).parents[1] / "conformance"


def twin_span(span, faulty, mended):
    file = mended / Path(span.file).relative_to(faulty)
    if not file.exists():
        return None
    written = ast.walk(ast.parse(Path(span.file).read_text()))
    nodes = [n for n in written if isinstance(n, ast.expr | ast.stmt)]
    # A block is shown by its first line, and a keyword or an imported name is no node.
    original = [n for n in nodes if span_of(span.file, n).holds(span)][-1]
    alike = [n for n in ast.walk(ast.parse(file.read_text())) if type(n) is type(original)]

    def likeness(node):
        text = difflib.SequenceMatcher(None, ast.unparse(node), ast.unparse(original)).ratio()
        return text, -abs(node.lineno - original.lineno)

    return span_of(str(file), max(alike, key=likeness)) if alike else None


def planted(faulty, mended, number):
    for suspect in findings.suspects(jaxlint.check_paths(faulty), findings.reader())[:1]:
        spans = [twin_span(span, faulty, mended) for span in (suspect.span, *suspect.related[:1])]
        if all(spans):
            twin = Suspect(number, suspect.code, spans[0], tuple(spans[1:]), (), suspect.quoted)
            yield Trial(number, (twin,), str(mended / "main.py"), (str(mended),))


@pytest.mark.parametrize("family", sorted(path.name for path in (CONFORMANCE / "cases").iterdir()))
def test_no_mended_twin_is_confirmed(family, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(CONFORMANCE)
    from score import lay_out

    trials = []
    for case in sorted((CONFORMANCE / "cases" / family).glob("*_bad*")):
        twin = case.with_name(case.name.replace("_bad", "_ok"))
        if twin.exists():
            faulty, mended = tmp_path.resolve() / case.stem, tmp_path.resolve() / twin.stem
            lay_out(case, faulty)
            lay_out(twin, mended)
            assert jaxlint.check_paths(mended) == []
            trials += planted(faulty, mended, len(trials))
    setup = workers.Setup(sys.executable, launch.environment("cpu", 8), timeout=60)
    outcomes = workers.run_trials([trials], setup, 1, lambda done: None)
    confirmed = [
        f"{trials[number].suspects[0].span.file}: {outcome.evidence}"
        for number, outcome in outcomes.items()
        if outcome.verdict == "confirmed"
    ]
    assert not confirmed, "\n".join(confirmed)
    assert len(outcomes) == len(trials) > 0
    assert not any("cannot run the checker" in outcome.evidence for outcome in outcomes.values())
