"""JUnit XML: a suite for each file, and a failed test for each finding."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from jaxlint.diagnostic import Diagnostic
from jaxlint.foreign import is_failure
from jaxlint.output import hosts
from jaxlint.output.text import place, printable


def render(diagnostics: Sequence[Diagnostic]) -> str:
    root = hosts.repository()
    files: dict[Path, list[Diagnostic]] = {}
    for found in diagnostics:
        files.setdefault(found.filename, []).append(found)
    report = Element("testsuites", _totals("jaxlint", diagnostics))
    for path, findings in files.items():
        name = printable(hosts.relative(path, root).as_posix())
        suite = SubElement(report, "testsuite", _totals(name, findings))
        for found in findings:
            title, line = f"{found.code} {place(found, root)}", str(hosts.span(found)[0].row)
            case = SubElement(suite, "testcase", name=title, classname=name, file=name, line=line)
            kind = "error" if is_failure(found) else "failure"
            result = SubElement(case, kind, message=hosts.message(found), type=found.code)
            result.text = hosts.details(found, root)
    if not files:  # Hosts take a report without tests for a broken one.
        suite = SubElement(report, "testsuite", _totals("jaxlint", ()))
        SubElement(suite, "testcase", name="No findings", classname="jaxlint")
    indent(report)
    # In ASCII, the declaration holds whatever the encoding of the stream.
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(report).decode("ascii")}\n'


def _totals(name: str, diagnostics: Sequence[Diagnostic]) -> dict[str, str]:
    count, errors = len(diagnostics), sum(map(is_failure, diagnostics))
    numbers = {"tests": count or 1, "failures": count - errors, "errors": errors}
    return {"name": name} | {key: str(number) for key, number in numbers.items()}
