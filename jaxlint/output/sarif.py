"""SARIF 2.1.0, as code scanning services read it."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from jaxlint import catalog
from jaxlint.anchors import Reader
from jaxlint.diagnostic import Diagnostic, Fix, Position, Related
from jaxlint.foreign import RuffDiagnostic
from jaxlint.output import hosts
from jaxlint.version import __version__

Object = dict[str, object]
BASE = "%SRCROOT%"
SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def render(diagnostics: Sequence[Diagnostic], read: Reader) -> str:
    root = hosts.repository()
    examples = {found.code: found for found in diagnostics}
    codes = sorted(examples)
    rules = [_rule(examples[code]) for code in codes]
    prints = hosts.fingerprints(diagnostics, read, root)
    run = {
        "tool": {"driver": {"name": "jaxlint", "version": __version__, "rules": rules}},
        "originalUriBaseIds": {BASE: {"uri": root.as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(found, codes.index(found.code), fingerprint, root)
            for found, fingerprint in zip(diagnostics, prints, strict=True)
        ],
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(found: Diagnostic) -> Object:
    rule: Object = {
        "id": found.code,
        "name": found.name,
        "defaultConfiguration": {"level": found.severity},
    }
    if isinstance(found, RuffDiagnostic):
        summary = f"Ruff's rule {found.name}."
        rule |= {"help": {"text": f"Run `ruff rule {found.code}`." if found.url else summary}}
        rule |= {"helpUri": found.url} if found.url else {}
    else:
        page = catalog.page(catalog.RULES[found.code])
        summary = " ".join(page.split("\n\n")[1].split())
        rule |= {"help": {"text": page, "markdown": page}}
    return rule | {"shortDescription": {"text": summary}, "fullDescription": {"text": summary}}


def _result(found: Diagnostic, rule_index: int, fingerprint: str, root: Path) -> Object:
    advice = f"\nhelp: {found.help}" if found.help else ""
    result: Object = {
        "ruleId": found.code,
        "ruleIndex": rule_index,
        "level": found.severity,
        "message": _message(hosts.message(found) + advice),
        "locations": [_location(found, root)],
        "partialFingerprints": {"jaxlint/v1": fingerprint},
    }
    if found.related:
        path: list[Diagnostic | Related] = [*found.related, found]
        steps = [_location(at, root) | {"message": _message(hosts.message(at))} for at in path]
        flow = {"locations": [{"location": step} for step in steps]}
        result["codeFlows"] = [{"threadFlows": [flow]}]
        result["relatedLocations"] = [{"id": n} | step for n, step in enumerate(steps[:-1], 1)]
    if found.fix and not found.cell:  # Edits to a cell are no edits to the file's text.
        result["fixes"] = [_fix(found.fix, _artifact(found.filename, root))]
    if found.verdict:
        result["properties"] = {"verdict": found.verdict, "evidence": found.evidence}
    return result


def _message(text: str) -> Object:
    """To SARIF, `{0}` is a placeholder and `[text](1)` a link."""
    if "](" in text:
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _location(item: Diagnostic | Related, root: Path) -> Object:
    physical = {
        "artifactLocation": _artifact(item.filename, root),
        "region": _region(*hosts.span(item)),
    }
    within = {"cell": item.cell, "region": _region(item.location, item.end_location)}
    return {"physicalLocation": physical, **({"properties": within} if item.cell else {})}


def _artifact(path: Path, root: Path) -> Object:
    path = hosts.relative(path, root)
    if path.is_absolute():
        return {"uri": path.as_uri()}
    return {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": BASE}


def _region(start: Position, end: Position) -> Object:
    return {
        "startLine": start.row,
        "startColumn": start.column,
        "endLine": end.row,
        "endColumn": end.column,
    }


def _fix(fix: Fix, artifact: Object) -> Object:
    replacements = [
        {
            "deletedRegion": _region(edit.location, edit.end_location),
            "insertedContent": {"text": edit.content},
        }
        for edit in fix.edits
    ]
    return {
        "description": _message(fix.message),
        "artifactChanges": [{"artifactLocation": artifact, "replacements": replacements}],
        "properties": {"applicability": fix.applicability},
    }
