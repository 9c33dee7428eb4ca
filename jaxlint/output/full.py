"""Each finding with its source line, its evidence and its remedy."""

import unicodedata
from collections.abc import Sequence

from jaxlint.anchors import Reader
from jaxlint.diagnostic import Diagnostic, Related
from jaxlint.output.text import place, printable, styled, summary, verdict

MAX_WIDTH = 160


def render(diagnostics: Sequence[Diagnostic], read: Reader, *, colour: bool) -> str:
    blocks = [_block(item, read, colour) for item in diagnostics]
    return "\n\n".join([*blocks, summary(diagnostics)]) + "\n"


def _block(found: Diagnostic, read: Reader, colour: bool) -> str:
    parts: list[Diagnostic | Related] = [found, *found.related]
    width = max(len(str(part.location.row)) for part in parts)

    def margin(text: str) -> str:
        return styled(text, "margin", colour=colour)

    code = styled(found.code, found.severity, colour=colour)
    lines = [f"{code} {styled(printable(found.message), 'bold', colour=colour)}"]
    bar = margin(" " * width + " |")
    for part in parts:
        lines.append(f"{margin(' ' * width + ('-->' if part is found else ':::'))} {place(part)}")
        if source := read(part.filename, part.cell):
            shown, indent, length = _excerpt(source.line(part.location.row), part)
            mark, note = ("^", found.label) if isinstance(part, Diagnostic) else ("-", part.message)
            underline = f"{mark * length} {printable(note)}".rstrip()
            style = found.severity if part is found else "margin"
            lines += [
                bar,
                f"{margin(f'{part.location.row:>{width}} |')} {shown}".rstrip(),
                f"{bar} {' ' * indent}{styled(underline, style, colour=colour)}",
                bar,
            ]
    if found.verdict:
        lines.append(verdict(found, colour=colour))
    if found.help:
        lines.append(f"{styled('help', 'help', colour=colour)}: {printable(found.help)}")
    return "\n".join(lines)


def _excerpt(line: str, part: Diagnostic | Related) -> tuple[str, int, int]:
    """The line as shown, and the indent and length of its underline."""
    start = part.location.column - 1
    end = part.end_location.column - 1 if part.end_location.row == part.location.row else len(line)
    before, marked, after = (
        printable(piece).replace("\t", "    ")
        for piece in (line[:start], line[start:end], line[end:])
    )
    if len(line) > MAX_WIDTH:
        third = MAX_WIDTH // 3
        before = before if len(before) <= third else "..." + before[-third:]
        marked, after = (
            text if len(text) <= third else text[:third] + "..." for text in (marked, after)
        )
    return before + marked + after, _width(before), max(_width(marked.rstrip()), 1)


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )
