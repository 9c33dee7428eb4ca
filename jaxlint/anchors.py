"""What tells a finding apart once its row has changed: the scope and the text of its line."""

from collections.abc import Callable, Iterable
from functools import cache
from keyword import iskeyword
from pathlib import Path
from typing import NamedTuple

from jaxlint.diagnostic import Diagnostic, Position
from jaxlint.patterns import regex
from jaxlint.source import Source

# The text of a file, or of a notebook's cell. None if it cannot be read.
Reader = Callable[[Path, int | None], Source | None]

# Baselines store anchors, so a change to how they are made stops old entries from matching.
MAX_LENGTH = 160
STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
LONG_STRING = r'''"""(?:[^\\]|\\[\s\S])*?"""''' + r"""|'''(?:[^\\]|\\[\s\S])*?'''"""
TEXT = regex(rf"{LONG_STRING}|{STRING}|#.*")
HEADER = regex(r"(?:async\s+)?(?:def|class)\s+(\w+)")
TOKEN = regex(r"\w+|\S")


class Anchor(NamedTuple):
    scope: str  # The enclosing classes and functions, with dots.
    line: str


def anchors(diagnostics: Iterable[Diagnostic], read: Reader) -> list[Anchor]:
    scopes = cache(_scopes)

    def anchor(found: Diagnostic) -> Anchor:
        source, row = read(found.filename, found.cell), found.location.row
        is_of_whole_file = found.location == found.end_location == Position(1, 1)
        if source is None or is_of_whole_file or not 0 < row <= len(source.lines):
            return Anchor("", "")
        line = source.line(row)
        code = TEXT.sub(lambda text: "" if text[0].startswith("#") else text[0], line)
        return Anchor(scopes(source)[row - 1], " ".join(code.split() or line.split())[:MAX_LENGTH])

    return [anchor(found) for found in diagnostics]


def _scopes(source: Source) -> list[str]:
    """For each row. Indentation decides, so that every version of Python gives one answer."""
    code = TEXT.sub(lambda text: "\n" * text[0].count("\n"), source.text)
    scopes, depth = [], 0
    headers: list[tuple[int, str]] = []
    for line in code.split("\n"):
        if depth <= 0 and (statement := line.lstrip()) and statement[0] not in ".,%":
            indent = len(line) - len(statement)
            headers = [outer for outer in headers if outer[0] < indent]
            if header := HEADER.match(statement):
                headers.append((indent, header[1]))
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
        scopes.append(".".join(name for _, name in headers))
    return scopes


def tokens(line: str) -> tuple[str, ...]:
    """Equal for lines that differ in spacing or in the kind of quotes."""
    return tuple(TOKEN.findall(line.replace("'", '"')))


def outline(line: str) -> tuple[str | int, ...]:
    """Equal for lines that differ in the names of variables too."""
    words = ("", *tokens(line), "")
    numbers: dict[str, int] = {}
    return tuple(
        numbers.setdefault(word, len(numbers))
        if word.isidentifier() and not iskeyword(word) and before != "." and after != "("
        else word
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
    )
