"""Model-labelled verdicts on findings, and how a run differs from them (`corpus.py verdicts`).

A table has one row for each place and code. `cell` is empty outside notebooks. `verdict` is `true`
if the code does what the message says on a path that a caller can take, and `false` otherwise.
`worth` is empty for a false finding. For a true one it is
  mend        the code fails, wastes work, or does not get the independent draws that it relies on
  deliberate  the authors mean it
  harmless    an oversight that changes nothing that matters
"""

from collections import Counter
from typing import NamedTuple

COLUMNS = ("requirement", "path", "cell", "row", "code", "verdict", "worth", "reason")
WORTHS = ("mend", "deliberate", "harmless")


class Place(NamedTuple):
    requirement: str
    path: str
    cell: str
    row: int
    code: str

    def __str__(self) -> str:
        cell = f"cell {self.cell}:" if self.cell else ""
        return f"{self.requirement} {self.path}:{cell}{self.row} {self.code}"


class Verdict(NamedTuple):
    kind: str  # one of WORTHS for a true finding, or "false"
    reason: str


def parse(rows: list[dict[str, str]]) -> dict[Place, Verdict]:
    known: dict[Place, Verdict] = {}
    allowed = {("false", ""), *(("true", worth) for worth in WORTHS)}
    for line, row in enumerate(rows, start=2):
        if not row["row"].isdecimal():
            raise ValueError(f"line {line}: the row must be a number, not {row['row']!r}")
        if (row["verdict"], row["worth"]) not in allowed:
            worths = ", ".join(WORTHS)
            raise ValueError(f"line {line}: give `false` alone, or `true` and one of {worths}")
        if not row["reason"]:
            raise ValueError(f"line {line}: the reason is missing")
        place = Place(row["requirement"], row["path"], row["cell"], int(row["row"]), row["code"])
        if place in known:
            raise ValueError(f"line {line}: a second verdict on {place}")
        known[place] = Verdict(row["worth"] or "false", row["reason"])
    return known


def report(found: list[tuple[Place, str]], known: dict[Place, Verdict]) -> list[str]:
    """The differences and the shares. A finding without a verdict counts as not true."""
    lines = [f"new    {place} {message}" for place, message in found if place not in known]
    seen = {place for place, _ in found}
    for place, verdict in known.items():
        if place not in seen:
            lines.append(f"gone   {place} ({verdict.kind})")
        elif verdict.kind == "false":
            lines.append(f"false  {place} {verdict.reason}")
    if not found:
        return [*lines, "no findings"]
    kinds = Counter(known[place].kind if place in known else "new" for place, _ in found)
    true = sum(kinds[worth] for worth in WORTHS)
    return [
        *lines,
        f"{len(found)} findings: {true} true ({true / len(found):.1%}), "
        f"{kinds['false']} false, {kinds['new']} without a verdict",
        f"{kinds['mend']} worth mending ({kinds['mend'] / len(found):.1%}), "
        f"{kinds['deliberate']} deliberate, {kinds['harmless']} harmless",
    ]
