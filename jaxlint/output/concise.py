"""One line for each finding."""

from collections.abc import Sequence

from jaxlint.diagnostic import Diagnostic
from jaxlint.output.text import place, printable, styled, summary, verdict


def render(diagnostics: Sequence[Diagnostic], *, colour: bool) -> str:
    lines = []
    for item in diagnostics:
        code = styled(item.code, item.severity, colour=colour)
        judgement = f" [{verdict(item, colour=colour)}]" if item.verdict else ""
        lines.append(f"{place(item)}: {code} {printable(item.message)}{judgement}")
    return "\n".join([*lines, summary(diagnostics), ""])
