"""Ruff's JSON, with the label, the remedy and the evidence added."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from jaxlint.diagnostic import Diagnostic, Related
from jaxlint.foreign import RuffDiagnostic


def _located(item: Diagnostic | Related) -> dict[str, object]:
    return {
        "message": item.message,
        "filename": str(item.filename),
        "cell": item.cell,
        "location": asdict(item.location),
        "end_location": asdict(item.end_location),
    }


def render(diagnostics: Sequence[Diagnostic]) -> str:
    items = [
        {
            "code": item.code,
            "name": item.name,
            "severity": item.severity,
            **_located(item),
            "fix": item.fix and asdict(item.fix),
            "noqa_row": item.noqa_row if isinstance(item, RuffDiagnostic) else item.location.row,
            "url": item.url if isinstance(item, RuffDiagnostic) else None,
            "label": item.label,
            "help": item.help,
            "related": [_located(part) for part in item.related],
            **({"verdict": item.verdict, "evidence": item.evidence} if item.verdict else {}),
        }
        for item in diagnostics
    ]
    return json.dumps(items, indent=2) + "\n"
