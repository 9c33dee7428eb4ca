"""Parse a file, whichever Python it was written for."""

import ast
import warnings

from jaxlint.source import TOO_DEEP, Source, UnreadableError, require_size

NESTING_ERRORS = ("too many nested parentheses", "too many levels of indentation")


def parse(source: Source) -> ast.Module:
    return parse_text(source.text)


def parse_text(text: str) -> ast.Module:
    require_size(len(text))
    if "\0" in text:
        row = text.count("\n", 0, text.index("\0")) + 1
        raise UnreadableError("the file contains null bytes", row)
    try:
        return _parse(text)
    except SyntaxError as first:
        from jaxlint.syntax.newer import overwrite_newer_syntax

        try:
            return _parse(overwrite_newer_syntax(text))
        except SyntaxError as second:
            # The later error is the real one: the earlier may be only newer syntax.
            error = max(first, second, key=lambda e: (e.lineno or 0, e.offset or 0))
            cause = TOO_DEEP if error.msg in NESTING_ERRORS else error.msg
            raise UnreadableError(cause, error.lineno or 1, error.offset or 1) from error


def _parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Invalid escapes are another linter's business.
            return ast.parse(text)
    except (RecursionError, MemoryError) as error:
        raise UnreadableError(TOO_DEEP) from error
    except ValueError as error:
        raise UnreadableError(str(error)) from error
