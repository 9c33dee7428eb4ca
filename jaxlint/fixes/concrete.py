"""Pieces of a statement as LibCST trees, which keep their comments, quotes and spacing."""

import ast
import re
from typing import TypeVar

import libcst as cst

from jaxlint.fixes.document import Document, NoFixError
from jaxlint.source import Node

T = TypeVar("T")
# The statement's continuation lines keep their own indentation, as no block is around it.
CONFIG = cst.PartialParserConfig(default_newline="\n")
BARE = cst.Module(body=[], default_newline="\n")


def expect(node: object, kind: type[T]) -> T:
    if not isinstance(node, kind):
        raise NoFixError
    return node


def code(node: cst.CSTNode) -> str:
    return BARE.code_for_node(node)


def expression(document: Document, node: ast.expr) -> cst.BaseExpression:
    # In the file, an enclosing bracket may be what allows its line breaks.
    parsed = cst.parse_expression(f"({document.code(node)})", CONFIG)
    return parsed.with_changes(lpar=parsed.lpar[1:], rpar=parsed.rpar[:-1])


def statement(document: Document, node: ast.stmt) -> cst.BaseSmallStatement:
    line = cst.parse_statement(document.code(node) + "\n", CONFIG)
    return expect(line, cst.SimpleStatementLine).body[0]


def with_argument(call: cst.Call, keyword: str, value: str) -> cst.Call:
    """The call with one more keyword argument, laid out like the others."""
    tight = cst.SimpleWhitespace("")
    new = cst.Arg(cst.parse_expression(value), cst.Name(keyword), cst.AssignEqual(tight, tight))
    if not call.args:
        return call.with_changes(args=[new])
    *others, last = call.args
    if not isinstance(last.comma, cst.Comma):
        new = new.with_changes(whitespace_after_arg=last.whitespace_after_arg)
        return call.with_changes(args=[*others, last.with_changes(whitespace_after_arg=tight), new])
    closing, opening = last.comma.whitespace_after, call.whitespace_before_args
    between: cst.BaseParenthesizableWhitespace = cst.SimpleWhitespace(" ")
    if isinstance(closing, cst.ParenthesizedWhitespace):
        # A comment after the last argument stays with it.
        lead = opening if isinstance(opening, cst.ParenthesizedWhitespace) else closing
        between = closing.with_changes(last_line=lead.last_line)
        closing = closing.with_changes(first_line=cst.TrailingWhitespace(), empty_lines=())
    last = last.with_changes(comma=last.comma.with_changes(whitespace_after=between))
    new = new.with_changes(comma=cst.Comma(whitespace_after=closing))
    return call.with_changes(args=[*others, last, new])


def call_in_place_of(
    document: Document, node: Node, function: str, arguments: list[tuple[ast.expr, str]]
) -> str:
    """A call whose arguments stand for parts of `node`. A comment stays with the part before it."""
    parts = sorted(
        (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr | ast.keyword)),
        key=document.start,
    )
    starts = [document.start(node), *map(document.end, parts)]
    ends = [*map(document.start, parts), document.end(node)]
    gaps = [document.text[start:end] for start, end in zip(starts, ends, strict=True)]
    if not any("\n" in gap for gap in gaps):
        return f"{function}({', '.join(text for _, text in arguments)})"
    indent = document.indentation(node.lineno)
    step = "\t" if indent.endswith("\t") else "    "
    lines = [f"{function}(", *(f"{indent}{step}{text}," for _, text in arguments)]
    last_line = {part: line for line, (part, _) in enumerate(arguments, 1)}
    line = 0
    for part, gap in zip([None, *parts], gaps, strict=True):
        line = last_line.get(part, line) if isinstance(part, ast.expr) else line
        lines[line] += "".join(f"  {comment}" for comment in re.findall("#.*", gap))
    return "\n".join([*lines, f"{indent})"])
