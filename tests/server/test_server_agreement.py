"""On the conformance cases the command, flake8 and the server find the same faults.

The command reports a fault's location, flake8 its origin, and the server both.
"""

import re
from pathlib import Path

from editing import in_session

CONFORMANCE = Path(__file__).parents[1] / "conformance"
FLAKE8 = re.compile(r"\./(.+?):(\d+):(\d+): (JAX\d+) .*?(?: \(at (.+):(\d+):(\d+)\))?")


def lay_out_cases(root, monkeypatch):
    monkeypatch.syspath_prepend(CONFORMANCE)
    from prove import find_cases
    from score import lay_out

    for number, case in enumerate(find_cases([CONFORMANCE / "cases"])):
        lay_out(case, root / f"p{number}")
    return sorted(path.relative_to(root).as_posix() for path in root.rglob("*.py"))


async def shown(editor, names):
    """Each underline as (file, row, column, code). The cases' code is ASCII."""
    for name in names:
        editor.open(name)
    for name in names:
        await editor.diagnostics(name)
    # Every file has been checked by now, so the next version's answer is the whole one.
    for name in names:
        editor.replace(name, editor.texts[name])
    found = {
        (name, item.range.start.line + 1, item.range.start.character + 1, item.code)
        for name in names
        for item in await editor.diagnostics(name)
    }
    for name in names:
        editor.close(name)
    for name in names:
        await editor.shows(name)
    return found


@in_session
async def test_the_three_front_ends_agree(editor, project, monkeypatch):
    names = lay_out_cases(project.root, monkeypatch)
    locations = {
        (
            Path(item["filename"]).relative_to(project.root).as_posix(),
            item["location"]["row"],
            item["location"]["column"],
            item["code"],
        )
        for item in project.findings("--no-cache", "--jobs", "1")
    }
    report = project.python("-m", "flake8", "--isolated", "--select", "JAX", "--jobs", "1", ".")
    origins, named = set(), set()
    for line in report.out.splitlines():
        file, row, column, code, *elsewhere = FLAKE8.fullmatch(line).groups()
        origins.add((file, int(row), int(column), code))
        file, row, column = elsewhere if elsewhere[0] else (file, row, column)
        named.add((file, int(row), int(column), code))
    assert named == locations
    assert len(locations) > 20
    assert origins - locations, "no case has its fault in an imported file"

    by_case = {}
    for name in names:
        by_case.setdefault(name.partition("/")[0], []).append(name)
    # No two files of one batch belong to one case, so each is as if open alone.
    alone = set()
    for index in range(max(map(len, by_case.values()))):
        batch = [files[index] for files in by_case.values() if index < len(files)]
        alone |= await shown(editor, batch)
    assert alone == origins
    assert await shown(editor, names) == origins | locations
