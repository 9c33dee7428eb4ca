"""`# noqa` and `# jaxlint:` comments, and the rows that each covers."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from typing import NamedTuple

from jaxlint import catalog
from jaxlint.source import Source

NOQA = re.compile(r"#\s*noqa\b(?:\s*:\s*(?P<codes>[A-Z]+[0-9]*\b(?:[,\s]+[A-Z]+[0-9]+)*))?", re.I)
OWN = re.compile(r"#\s*jaxlint\s*:\s*(?P<file>file-)?ignore(?![\w-])(?:\s*\[(?P<rules>[^\]]*)\]?)?")
EVERY_RULE = frozenset(catalog.RULES)


class Suppression(NamedTuple):
    rows: range
    codes: frozenset[str]
    is_noqa: bool


def suppressions(source: Source, tree: ast.Module) -> list[Suppression]:
    if not (NOQA.search(source.text) or OWN.search(source.text)):
        return []
    spans = _statement_rows(tree)
    found = []
    for row, comment in _comments(source):
        rows = spans.get(row, range(row, row + 1))
        if match := NOQA.search(comment):
            found.append(Suppression(rows, _codes(match["codes"]), is_noqa=True))
        if match := OWN.search(comment):
            if match["file"]:
                rows = range(1, len(source.lines) + 1)
            elif row not in spans and source.line(row).lstrip().startswith("#"):
                rows = spans.get(_next_code_row(source, row), rows)
            found.append(Suppression(rows, _codes(match["rules"]), is_noqa=False))
    return found


def _codes(selectors: str | None) -> frozenset[str]:
    if selectors is None:
        return EVERY_RULE
    return frozenset().union(*map(catalog.matching, re.findall(r"[\w-]+", selectors)))


def _next_code_row(source: Source, row: int) -> int:
    while source.line(row).lstrip().startswith("#"):
        row += 1
    return row


def _comments(source: Source) -> Iterator[tuple[int, str]]:
    reached = 0
    try:
        for token in tokenize.generate_tokens(io.StringIO(source.text).readline):
            reached = token.start[0]
            if token.type == tokenize.COMMENT:
                yield reached, token.string
    except (tokenize.TokenError, SyntaxError):
        # Syntax newer than this tokenizer: take the rest line by line.
        yield from enumerate(source.lines[reached:], reached + 1)


def _statement_rows(tree: ast.Module) -> dict[int, range]:
    """For each row, the rows of its statement; of a compound statement, of the header."""
    spans: dict[int, range] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            last = node.end_lineno or first
            if isinstance(node, ast.Match):
                last = node.subject.end_lineno or first
            elif body := getattr(node, "body", None):
                last = _header_end(node, body[0])
            rows = range(first, last + 1)
            spans.update(dict.fromkeys(rows, rows))
    return spans


def _header_end(node: ast.stmt, first: ast.stmt) -> int:
    ends = [
        part.end_lineno or node.lineno
        for child in ast.iter_child_nodes(node)
        if isinstance(child, ast.expr | ast.arguments | ast.withitem)
        for part in ast.walk(child)
        if isinstance(part, ast.expr | ast.arg)
    ]
    last = max([node.lineno, *ends])
    # A header on several rows usually closes its bracket on a row of its own.
    return last + 1 if node.lineno < last < first.lineno - 1 else last
