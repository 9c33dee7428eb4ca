"""Drop the bodies of a module's definitions, and parse one again when it is wanted.

A tree takes about 60 times the memory of its text, and few definitions are ever imported.
"""

import ast

from jaxlint.source import Source
from jaxlint.syntax import scopes
from jaxlint.syntax.parse import parse_text

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
BLANK_ROWS_PER_ROW = 200  # The parser skips so many in the time that renumbering one takes.


def fold(source: Source, tree: ast.Module) -> int:
    """Empty the top-level definitions that are not kept. Gives the number of their rows."""
    scopes.declared_global(tree, source.text)  # It is remembered, and needs the bodies.
    rows = 0
    for statement in tree.body:
        if isinstance(statement, Definition) and statement.body and not hasattr(statement, "kept"):
            for member in statement.body:
                member.__dict__.clear()  # Garbage with cycles may still hold it.
            statement.body = []
            for cached in statement.__dict__.keys() - {*statement._fields, *statement._attributes}:
                delattr(statement, cached)
            rows += (statement.end_lineno or 0) - statement.lineno
    return rows


def keep(source: Source, statement: ast.stmt) -> int:
    """Make the statement whole for good. Gives the number of rows that came back."""
    if not isinstance(statement, Definition):
        return 0
    statement.__dict__["kept"] = True
    if statement.body:
        return 0
    above, rows = statement.lineno - 1, source.lines[statement.lineno - 1 : statement.end_lineno]
    blank = above if above <= BLANK_ROWS_PER_ROW * len(rows) else 0
    again = parse_text("\n" * blank + "\n".join(rows) + "\n\n").body[0]
    assert isinstance(again, Definition)
    statement.body = (ast.increment_lineno(again, above) if blank < above else again).body
    return len(rows) - 1
