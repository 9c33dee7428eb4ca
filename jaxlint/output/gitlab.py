"""GitLab's code quality report."""

import json
from collections.abc import Sequence

from jaxlint.anchors import Reader
from jaxlint.diagnostic import Diagnostic
from jaxlint.output import hosts

SEVERITIES = {"error": "major", "warning": "minor"}


def render(diagnostics: Sequence[Diagnostic], read: Reader) -> str:
    root, items = hosts.repository(), []
    prints = hosts.fingerprints(diagnostics, read, root)
    for found, fingerprint in zip(diagnostics, prints, strict=True):
        start, end = hosts.span(found)
        path = hosts.relative(found.filename, root).as_posix()
        items.append(
            {
                "check_name": found.code,
                "description": f"{found.code} {hosts.message(found)}",
                "severity": SEVERITIES[found.severity],
                "fingerprint": fingerprint,
                "location": {"path": path, "lines": {"begin": start.row, "end": end.row}},
            }
        )
    return json.dumps(items, indent=2) + "\n"
