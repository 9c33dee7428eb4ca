"""One line for each finding."""

from collections.abc import Sequence

from jaxlint.diagnostic import Diagnostic
from jaxlint.output.text import place, printable, styled, summary


def render(diagnostics: Sequence[Diagnostic], *, colour: bool) -> str:
    lines = [
        f"{place(item)}: {styled(item.code, item.severity, colour=colour)} {printable(item.message)}"
        for item in diagnostics
    ]
    return "\n".join([*lines, summary(len(diagnostics)), ""])
