"""Overwrite syntax newer than Python 3.11 with older syntax at the same rows and byte offsets.

Covers type parameters and `type` statements (PEP 695), free-form f-strings (PEP 701), template
strings (PEP 750), `except A, B:` (PEP 758) and lazy imports (PEP 810). The fields of an f-string
that 3.11 cannot parse are lost to the analysis.
"""

import ast
import re
import warnings

from jaxlint.patterns import regex

STRING_START = r"""(?P<prefix>(?<!\w)[A-Za-z]{1,2})?(?P<quote>'''|\"\"\"|'|")"""
TOKEN = regex(
    rf"#[^\n]*|{STRING_START}"
    r"|\b(?P<generic>(?:def|class)[ \t]+\w+[ \t]*)(?=\[)"
    r"|^[ \t]*(?P<alias>type[ \t]+)(?P<name>\w+)[ \t]*(?=[\[=])"
    r"|^[ \t]*(?P<lazy>lazy[ \t]+(?P<keyword>import|from))\b"
    r"|^[ \t]*except\*?[ \t]+(?P<caught>[\w.]+(?:[ \t]*,[ \t]*[\w.]+)+)[ \t]*:",
    re.MULTILINE,
)
IN_BRACKETS = regex(rf"#[^\n]*|{STRING_START}|[()\[\]{{}}:]")
IN_STRING = regex(r"""['"\\\n{]""")
PREFIXES = {"", "r", "u", "b", "br", "rb", "f", "fr", "rf", "t", "tr", "rt"}


def overwrite_newer_syntax(text: str) -> str:
    pieces, copied, at = [], 0, 0
    while match := TOKEN.search(text, at):
        start, at, replacement = _rewrite(text, match)
        if replacement is not None:
            pieces += [text[copied:start], replacement]
            copied = at
    return "".join([*pieces, text[copied:]])


def _rewrite(text: str, match: re.Match[str]) -> tuple[int, int, str | None]:
    """The start and end of the construct at `match`, and its replacement if it needs one."""
    start, end = match.span()
    if match["quote"]:
        stop = string_end(text, match)
        return start, stop, _older_string(text[start:stop], _prefix(match))
    if match["generic"]:
        stop = _bracket_end(text, end + 1)
        return end, stop, _blank(text[end:stop])
    if match["alias"]:
        stop = _bracket_end(text, end + 1) if text[end] == "[" else end
        rest = match["alias"] + text[match.end("name") : stop]
        return match.start("alias"), stop, match["name"] + _blank(rest)
    if match["lazy"]:
        return *match.span("lazy"), match["keyword"].ljust(len(match["lazy"]))
    if match["caught"]:
        return *match.span("caught"), match["caught"].replace(",", "|")
    return start, end, None


def _blank(text: str) -> str:
    return "\\\n".join(" " * len(line.encode()) for line in text.split("\n"))


def _prefix(match: re.Match[str]) -> str:
    prefix = (match["prefix"] or "").lower()
    return prefix if prefix in PREFIXES else ""


def _older_string(literal: str, prefix: str) -> str | None:
    if "f" not in prefix and "t" not in prefix:
        return None
    literal = prefix.replace("t", "f") + literal[len(prefix) :]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.parse(literal)
    except (SyntaxError, RecursionError):
        if len(literal) < 3 or literal[-1] not in "'\"":
            return None  # Unterminated: leave the error to the parser.
        return '"' + _blank(literal[1:-1]) + '"'
    return literal


def string_end(text: str, match: re.Match[str], depth: int = 0) -> int:
    quote, at = match["quote"], match.end()
    has_fields = bool({"f", "t"} & set(_prefix(match)))
    while (at := _next_special(text, at)) < len(text) and not text.startswith(quote, at):
        if text[at] == "\n" and len(quote) == 1:
            return at
        if text[at] == "\\":
            at += 1 if text.startswith("{", at + 1) else 2
        elif has_fields and text.startswith("{{", at):
            at += 2
        elif has_fields and text[at] == "{":
            at = _bracket_end(text, at + 1, field=True, depth=depth + 1)
        else:
            at += 1
    return min(at + len(quote), len(text))


def _next_special(text: str, at: int) -> int:
    match = IN_STRING.search(text, at)
    return match.start() if match else len(text)


def _bracket_end(text: str, at: int, *, field: bool = False, depth: int = 0) -> int:
    """The offset past the bracket that closes the one just before `at`."""
    opened = 1
    # Python itself allows 150 nested f-strings.
    while depth < 150 and (match := IN_BRACKETS.search(text, at)):
        at = match.end()
        if match["quote"]:
            at = string_end(text, match, depth)
        elif match[0] == ":" and field and opened == 1:
            return _format_spec_end(text, at)
        elif match[0] in "([{":
            opened += 1
        elif match[0] in ")]}":
            opened -= 1
            if not opened:
                return at
    return len(text)


def _format_spec_end(text: str, at: int) -> int:
    opened = 1
    while at < len(text) and opened:
        opened += (text[at] == "{") - (text[at] == "}")
        at += 1
    return at
