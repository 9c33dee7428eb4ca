"""Workflow commands, which GitHub Actions shows as annotations."""

from collections.abc import Sequence

from jaxlint.diagnostic import Diagnostic
from jaxlint.output import hosts

DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
PROPERTY = DATA | str.maketrans({":": "%3A", ",": "%2C"})


def render(diagnostics: Sequence[Diagnostic]) -> str:
    root, lines = hosts.repository(), []
    for found in diagnostics:
        start, end = hosts.span(found)
        properties = {
            "title": f"{found.code} ({found.name})",
            "file": hosts.relative(found.filename, root).as_posix(),
            "line": start.row,
            "endLine": end.row,
        }
        if start.row == end.row:  # GitHub refuses columns in an annotation of several lines.
            properties |= {"col": start.column, "endColumn": end.column}
        listed = ",".join(
            f"{k}={str(value).translate(PROPERTY)}" for k, value in properties.items()
        )
        lines.append(f"::{found.severity} {listed}::{hosts.details(found, root).translate(DATA)}\n")
    return "".join(lines)
