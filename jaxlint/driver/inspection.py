"""Whether the name at a position is traced or static, and why, in words."""

import ast
from collections.abc import Callable, Iterator
from typing import NamedTuple, get_args

from jaxlint.checks.report import short_name
from jaxlint.diagnostic import Position
from jaxlint.domain.objects import DictValue, Instance, ListValue
from jaxlint.domain.values import Const, Maybe, Seq, Value, kind_of
from jaxlint.engine.inspection import Level, Sighting, Watch, watching
from jaxlint.project.store import Parsed
from jaxlint.source import QUOTE_WIDTH, Source

MAX_ANSWERS = 4
DOUBTFUL = ("traced-if-array", "unknown")
KINDS = {
    "tree": "an array or a pytree of arrays",
    "array": "a JAX array",
    "mask": "a boolean JAX array",
    "key": "a random key",
    "ref": "a Ref",
    "variable": "an NNX variable",
    "numpy": "a NumPy array",
    "scalar": "a Python number",
    "text": "a string",
}
CONTAINERS: dict[type, str] = {Seq: "a tuple", ListValue: "a list", DictValue: "a dict"}
Name = ast.Name | ast.Attribute | ast.arg


class Answer(NamedTuple):
    verdict: str  # Follows the name: "is traced".
    what: str  # Empty if that is not known.
    why: str


class Inspection(NamedTuple):
    name: str
    start: Position
    end: Position
    answers: list[Answer]  # Several, if the code is reached in several ways.


def inspect_name(
    parsed: Parsed, position: Position, analyse: Callable[[], object]
) -> Inspection | None:
    """`analyse` checks each file through which the name may be reached."""
    source = parsed.source
    for parents, node in _names(parsed.tree):
        start, end = _span(source, node) if node.lineno <= position.row else (position, position)
        if start <= position < end and (watch := _watch(source, parents, node)):
            with watching(watch) as sightings:
                analyse()
            name = node.arg if isinstance(node, ast.arg) else source.quote(node)
            answers = _answers(sightings, name, source)
            return Inspection(name, start, end, answers) if answers else None
    return None


def _names(tree: ast.AST) -> Iterator[tuple[dict[ast.AST, ast.AST], Name]]:
    parents: dict[ast.AST, ast.AST] = {}
    for node in ast.walk(tree):
        parents.update(dict.fromkeys(ast.iter_child_nodes(node), node))
        if isinstance(node, Name):
            yield parents, node


def _span(source: Source, node: Name) -> tuple[Position, Position]:
    """Of the word itself, without an attribute's owner or a parameter's annotation."""
    if isinstance(node, ast.Attribute):
        end = source.span(node)[1]
        return Position(end.row, end.column - len(node.attr)), end
    start = source.position(node.lineno, node.col_offset)
    word = node.id if isinstance(node, ast.Name) else node.arg
    # A notebook's displayed value is assigned to a `_` that is not in the text.
    is_written = source.line(start.row).startswith(word, start.column - 1)
    return start, Position(start.row, start.column + len(word) * is_written)


def _watch(source: Source, parents: dict[ast.AST, ast.AST], node: Name) -> Watch | None:
    if not isinstance(node, ast.arg) and isinstance(node.ctx, ast.Load):
        return Watch(source.path, node)
    if isinstance(node, ast.Attribute):
        return None
    binder = parents[node]
    while isinstance(
        binder,
        ast.Tuple | ast.List | ast.Starred | ast.arguments | ast.withitem | ast.comprehension,
    ):
        binder = parents[binder]
    name = node.id if isinstance(node, ast.Name) else node.arg
    match binder:
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign():
            return Watch(source.path, binder, "after", name)
        case ast.NamedExpr():
            return Watch(source.path, binder)
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.For() | ast.With():
            return Watch(source.path, binder.body[0], "before", name)
        case (
            ast.Lambda(body=first)
            | ast.ListComp(elt=first)
            | ast.SetComp(elt=first)
            | ast.GeneratorExp(elt=first)
            | ast.DictComp(key=first)
        ):
            return Watch(source.path, first, "before", name)
    return None


def _answers(sightings: list[Sighting], name: str, source: Source) -> list[Answer]:
    # Each function is also entered with unknown arguments, which says nothing beside a real call.
    telling = [s for s in sightings if s.level != "unreached"] or sightings
    # Nor does a pass of a loop, on which the value was lost, beside one on which it was known.
    known = {s.trace.place.node for s in telling if s.trace and s.level not in DOUBTFUL}
    telling = [
        s for s in telling if not (s.level in DOUBTFUL and s.trace and s.trace.place.node in known)
    ]
    if "jax" not in source.text:  # In plain Python, only a trace is worth a word.
        telling = [sighting for sighting in telling if sighting.trace]
    by_reason: dict[tuple[str, str], dict[str, None]] = {}
    for sighting in sorted(telling, key=lambda s: get_args(Level).index(s.level)):
        by_reason.setdefault(_reason(sighting, name), {})[_what(sighting.value)] = None
    answers = [
        Answer(verdict, next(iter(whats)) if len(whats) == 1 else "", why)
        for (verdict, why), whats in by_reason.items()
    ]
    return answers[:MAX_ANSWERS]


def _what(value: Value) -> str:
    if type(value) is Const:
        text = repr(value.value)
        if len(text) <= QUOTE_WIDTH and "`" not in text:
            return f"the constant `{text}`"
    if type(value) is Maybe:
        return (inner := _what(value.value)) and f"{inner}, or `None`"
    if type(value) is Instance:
        return f"an instance of `{value.cls.name}`"
    if type(value) is ListValue and value.is_set:
        return "a set"
    return CONTAINERS.get(type(value)) or KINDS.get(kind_of(value), "")


def _reason(sighting: Sighting, name: str) -> tuple[str, str]:
    level, _, trace, argument = sighting
    if trace is None:
        if level == "concrete":
            return "is concrete", "The script gets here outside every transform."
        return "is not seen to be traced", "No transform in the open files leads here."
    source, row = trace.place.source, trace.place.node.lineno
    transform = f"`{short_name(trace.name)}`"
    if source.path.suffix != ".ipynb":  # A notebook's rows are those of its whole program.
        transform += f" at `{source.path.name}:{row}`"
    if trace.kind == "layer":
        transform = "the `jit` that a layer usually runs under"
    reaches = "" if argument == name else f", which reaches `{name}`"
    if level == "static-argument":
        return (
            "is static",
            f"The argument `{argument}`{reaches and reaches + ','} is static for {transform}.",
        )
    if level == "static":
        return "is static", f"Its value is fixed while {transform} traces this code."
    if level == "unknown":
        return "may be traced or static", f"It is under {transform}, but its origin is not known."
    why = f"{transform} traces `{argument}`{reaches}."
    if not argument:
        why = f"{transform} makes every JAX result a tracer, even of constants."
    why = why[0].upper() + why[1:]
    if level == "differentiated":
        return "is differentiated only", f"{why} It keeps its value, so Python can branch on it."
    verdicts = {"holds-traced": "holds traced values", "traced-if-array": "is traced if an array"}
    return verdicts.get(level, "is traced"), why
