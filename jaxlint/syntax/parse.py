"""Parse a file, whichever Python it was written for."""

import ast
import warnings
from typing import Any

from jaxlint.source import TOO_DEEP, Source, UnreadableError, require_size
from jaxlint.syntax.scopes import BLOCKS, DEFINITIONS, dotted_name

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
            tree = ast.parse(text)
    except (RecursionError, MemoryError) as error:
        raise UnreadableError(TOO_DEEP) from error
    except ValueError as error:
        raise UnreadableError(str(error)) from error
    _level_assignments(tree)
    return tree


def _level_assignments(tree: ast.Module) -> None:
    """`x: T = v` becomes an `Assign`, the one form that the analysis knows, but in a class."""
    pending: list[tuple[list[Any], bool]] = [(tree.body, False)]
    for block, is_of_a_class in pending:
        for position, node in enumerate(block):
            if (kind := type(node)) in BLOCKS:
                is_inside = kind is ast.ClassDef or (is_of_a_class and kind not in DEFINITIONS)
                for name in BLOCKS[kind]:
                    pending.append((getattr(node, name), is_inside))
            elif kind is ast.AnnAssign and not is_of_a_class and node.value:
                block[position] = _levelled(node) if dotted_name(node.target) else node


def _levelled(node: Any) -> ast.Assign:
    """The annotation stays as one more child, as the names in it are still in use."""
    plain = ast.copy_location(ast.Assign([node.target], node.value), node)
    plain.__dict__.update(annotation=node.annotation, _fields=("targets", "annotation", "value"))
    return plain
