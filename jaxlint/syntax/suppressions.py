"""`# noqa` and `# jaxlint:` comments, and the rows that each covers."""

import io
import re
import tokenize
from contextlib import suppress
from typing import NamedTuple

from jaxlint import catalog
from jaxlint.source import Source
from jaxlint.syntax.newer import overwrite_newer_syntax

NOQA = re.compile(r"#\s*noqa\b(?:\s*:\s*(?P<codes>[A-Z]+[0-9]*\b(?:[,\s]+[A-Z]+[0-9]+)*))?", re.I)
OWN = re.compile(r"#\s*jaxlint\s*:\s*(?P<file>file-)?ignore(?![\w-])(?:\s*\[(?P<rules>[^\]]*)\]?)?")
EVERY_RULE = frozenset(catalog.RULES)
LAYOUT = (tokenize.NL, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER)


class Suppression(NamedTuple):
    row: int  # Of the comment itself.
    rows: range
    codes: frozenset[str]
    is_noqa: bool


def suppressions(source: Source) -> list[Suppression]:
    if not (NOQA.search(source.text) or OWN.search(source.text)):
        return []
    comments, statements = _scan(source)
    found = []
    for row, comment in comments.items():
        rows = statements.get(row, range(0))
        for match in NOQA.finditer(comment):
            found.append(Suppression(row, rows, _codes(match["codes"]), is_noqa=True))
        for match in OWN.finditer(comment):
            if match["file"]:
                covered = range(1, len(source.lines) + 1)
            else:
                covered = rows or _statement_below(source, row, statements)
            found.append(Suppression(row, covered, _codes(match["rules"]), is_noqa=False))
    return found


def _codes(selectors: str | None) -> frozenset[str]:
    if selectors is None:
        return EVERY_RULE
    return frozenset().union(*map(catalog.matching, re.findall(r"[\w-]+", selectors)))


def _statement_below(source: Source, row: int, statements: dict[int, range]) -> range:
    """Other comments may come between. Decorators count with the header that they decorate."""
    start = None
    while source.line(row).lstrip().startswith(("#", "@")):
        if row in statements:
            start, row = start or row, statements[row].stop
        else:
            row += 1
    rows = statements.get(row, range(row, row))
    return range(start or rows.start, rows.stop)


def _scan(source: Source) -> tuple[dict[int, str], dict[int, range]]:
    """By row: the comments, and the rows of the statement (of a compound one, the header)."""
    comments: dict[int, str] = {}
    statements: dict[int, range] = {}
    first = None
    # An older tokenizer would take a `#` inside a free-form f-string for a comment.
    text = io.StringIO(overwrite_newer_syntax(source.text) + "\n")
    with suppress(tokenize.TokenError, SyntaxError):  # Comments past such a place go unseen.
        for token in tokenize.generate_tokens(text.readline):
            row = token.start[0]
            if token.type == tokenize.COMMENT:
                comments[row] = token.string
            elif token.type == tokenize.NEWLINE:
                rows, first = range(first or row, row + 1), None
                statements.update(dict.fromkeys(rows, rows))
            elif token.type not in LAYOUT:
                first = first or row
    return comments, statements
