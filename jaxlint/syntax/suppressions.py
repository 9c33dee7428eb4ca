"""`# noqa` and `# jaxlint:` comments, and the rows that each covers."""

import io
import re
import tokenize
from contextlib import suppress
from typing import NamedTuple

from jaxlint import catalog
from jaxlint.diagnostic import Position
from jaxlint.patterns import regex
from jaxlint.source import Source
from jaxlint.syntax.newer import overwrite_newer_syntax

BLANK = r"[^\S\n]"
NOQA = regex(
    rf"#{BLANK}*noqa\b(?:{BLANK}*:{BLANK}*(?P<codes>[A-Z]+[0-9]*\b(?:[,\s]+[A-Z]+[0-9]+)*))?", re.I
)
# Codes without their brackets count as a list too, or a slip would silence every rule.
OWN = regex(
    r"#\s*jaxlint\s*:\s*(?P<file>file-)?ignore(?![\w-])"
    r"(?:\s*\[(?P<rules>[^\]]*)\]?|[\s(=:]+(?P<codes>JAX\d+(?:[,\s]+JAX\d+)*))?"
)
WORD = regex(r"[\w-]+")
EVERY_RULE = frozenset(catalog.RULES)
LAYOUT = (tokenize.NL, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER)


class Selector(NamedTuple):
    """One of jaxlint's codes, prefixes or names in a comment."""

    text: str  # Empty if the comment has no list, or an empty one.
    codes: frozenset[str]
    start: Position
    end: Position


class Suppression(NamedTuple):
    row: int  # Of the comment itself.
    rows: range
    codes: frozenset[str]
    is_noqa: bool
    selectors: tuple[Selector, ...]  # A bare `noqa` has none, since it is every tool's.


def suppressions(source: Source) -> list[Suppression]:
    is_ours = (not codes or "JAX" in codes.upper() for codes in NOQA.findall(source.text))
    if not (any(is_ours) or OWN.search(source.text)):
        return []
    comments, statements = _scan(source)
    found = []
    below: dict[int, range] = {}
    for row in reversed(comments):
        if row not in statements:
            below[row] = (
                below[row + 1] if row + 1 in below else _header(source, row + 1, statements)
            )
    for row, comment in comments.items():
        rows, line = statements.get(row, range(0)), source.line(row)
        column = len(line) - len(comment)
        for match in NOQA.finditer(line, column):
            listed = _selectors(match, "codes", row)
            ours = tuple(selector for selector in listed if selector.text.upper().startswith("JAX"))
            found.append(Suppression(row, rows, _codes(listed), True, ours))
        for match in OWN.finditer(line, column):
            covered = range(1, len(source.lines) + 1) if match["file"] else rows or below[row]
            listed = _selectors(match, "codes" if match["codes"] else "rules", row)
            found.append(Suppression(row, covered, _codes(listed), False, listed))
    return found


def _selectors(match: re.Match[str], group: str, row: int) -> tuple[Selector, ...]:
    def selector(text: str, codes: frozenset[str], place: re.Match[str]) -> Selector:
        return Selector(
            text, codes, Position(row, place.start() + 1), Position(row, place.end() + 1)
        )

    if match[group] is None:
        return (selector("", EVERY_RULE, match),)
    words = WORD.finditer(match.string, *match.span(group))
    listed = tuple(selector(word[0], catalog.matching(word[0]), word) for word in words)
    return listed or (selector("", frozenset(), match),)


def _codes(selectors: tuple[Selector, ...]) -> frozenset[str]:
    return frozenset().union(*(selector.codes for selector in selectors))


def _header(source: Source, row: int, statements: dict[int, range]) -> range:
    """The statement that starts at `row`. Decorators count with the header that they decorate."""
    start = row
    while source.line(row).lstrip().startswith(("#", "@")):
        row = statements[row].stop if row in statements else row + 1
    return range(start, statements.get(row, range(row, row)).stop)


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
