"""What the formats for people share: paths, colour, and text that cannot drive a terminal."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from jaxlint.diagnostic import Diagnostic, Related
from jaxlint.patterns import regex

# Control characters, line separators, direction overrides, the halves of undecodable names, and
# the two more that XML forbids.
UNSAFE = regex("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
STYLES = {"bold": "1", "error": "1;31", "warning": "1;33", "margin": "1;34", "help": "1;36"}


def printable(text: str) -> str:
    return UNSAFE.sub("\ufffd", text)


def styled(text: str, style: str, *, colour: bool) -> str:
    return f"\x1b[{STYLES[style]}m{text}\x1b[0m" if colour else text


def shown(path: Path, root: Path | None = None) -> Path:
    root = root or Path.cwd()
    return path.relative_to(root) if path.is_relative_to(root) else path


def place(item: Diagnostic | Related, root: Path | None = None) -> str:
    cell = f":cell {item.cell}" if item.cell else ""
    position = f"{item.location.row}:{item.location.column}"
    return printable(f"{shown(item.filename, root)}{cell}:{position}")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def verdict(found: Diagnostic, *, colour: bool) -> str:
    style = "error" if found.verdict == "confirmed" else "bold"
    return f"{styled(found.verdict or '', style, colour=colour)}: {printable(found.evidence)}"


def summary(diagnostics: Sequence[Diagnostic]) -> str:
    if not (count := len(diagnostics)):
        return "All checks passed!"
    verdicts = Counter(found.verdict for found in diagnostics if found.verdict)
    tally = ", ".join(f"{number} {name}" for name, number in sorted(verdicts.items()))
    return f"Found {counted(count, 'problem')}{f': {tally}' if tally else ''}."
