"""The fixes for a concrete use of a traced value."""

import ast
from collections.abc import Iterator
from typing import Literal

from jaxlint.checks.remedies import (
    Remedy,
    either,
    printed,
    safety,
    span,
    traced_frames,
    value_of,
)
from jaxlint.domain.context import Frame
from jaxlint.domain.events import Concretised
from jaxlint.domain.objects import FunctionNode
from jaxlint.domain.values import Const, Data, is_number
from jaxlint.per_node import per_node

Evidence = Literal["declared", "literal", "none", "against"]
JITS = ("jax.jit", "flax.nnx.jit")
STATIC_ATTRIBUTES = ("shape", "ndim", "size", "dtype")
ON_PYTHON_NUMBERS = ("abs", "bool", "ceil", "floor", "int", "len", "max", "min", "range")
SHAPE_MAKERS = ("arange", "empty", "eye", "full", "identity", "linspace", "ones", "zeros")
NEAR_ROWS = 19
SELECTIONS = ("a conditional expression", "`and`", "`or`", "`not`", "a chained comparison")


def remedy(event: Concretised) -> Remedy:
    """Making an argument static comes first only where it is known to be a Python flag or size."""
    if event.operation == "a format spec":
        return printed(event) if _is_in_print(event) else ()
    in_arrays = _selection(event) or _twin(event)
    static, is_evident = _static(event)
    comes_first = is_evident and (not in_arrays or in_arrays[0] == "select" or _is_size(event))
    return either(static, in_arrays) if comes_first else either(in_arrays, static)


def _is_size(event: Concretised) -> bool:
    return event.use == "shape" or _function(event) in ("range", *SHAPE_MAKERS)


def _is_in_print(event: Concretised) -> bool:
    """Roughly; the fix looks closer."""
    row = event.place.node.lineno
    return any("print(" in event.place.source.line(above) for above in range(row - 4, row + 1))


def _function(event: Concretised) -> str:
    return event.operation.strip("`").rpartition(".")[2]


def _selection(event: Concretised) -> Remedy:
    """Its arguments say what some expressions of the function hold: masks, or no arrays at all."""
    function, node = event.place.frame.function, event.place.node
    if event.operation not in SELECTIONS:
        return ()
    facts = set()
    rows = _by_row(function.node if function else node)
    near = range(node.lineno - NEAR_ROWS, node.lineno + NEAR_ROWS + 1)
    for part in (part for row in near for part in rows.get(row, ())):
        value = value_of(event.place, part)
        if value is None or isinstance(part, ast.Constant) or is_number(value):
            continue
        if type(value) is not Data or value.kind == "text":
            facts.add(f"other {ast.unparse(part)}")
        elif value.kind == "mask":
            facts.add(f"mask {ast.unparse(part)}")
    return "select", safety(event.place, event.trace), span(event.subject), *sorted(facts)


@per_node
def _by_row(code: ast.AST) -> dict[int, list[ast.AST]]:
    found: dict[int, list[ast.AST]] = {}
    for part in ast.walk(code):
        if hasattr(part, "lineno"):
            found.setdefault(part.lineno, []).append(part)
    return found


def _twin(event: Concretised) -> Remedy:
    node, name = event.place.node, event.operation.removeprefix("the builtin ").strip("`")
    if event.operation == "indexing a NumPy array":
        return "convert", safety(event.place, event.trace)
    if not isinstance(node, ast.Call) or event.subject.node not in node.args:
        return ()
    if name in ("min", "max") and len(node.args) == 2:
        name = f"builtins.{name}"
    elif not name.startswith(("numpy.", "math.", "scipy.special.")):
        return ()
    return "twin", safety(event.place, event.trace), name, str(node.args.index(event.subject.node))


def _static(event: Concretised) -> tuple[Remedy, bool]:
    """The remedy, and whether it is for a known Python flag or size."""
    trace, subject = event.trace, event.subject.node
    if trace.name not in JITS or trace.place.source is not event.place.source:
        return (), False
    names = _traced_arguments(event)
    frames = traced_frames(event.place, event.trace)
    frame = next((f for f in frames if f.function and names <= _parameters(f).keys()), None)
    if not names or frame is None or frame.function is None or _computes_on_arrays(subject):
        return (), False
    evidence = {_evidence(event, frame, name) for name in names}
    is_size = _is_size(event)
    is_flag = event.use in ("branch", "boolean") and isinstance(subject, ast.Name)
    is_flag &= event.operation not in ("`while`", "`assert`") and "builtin" not in event.operation
    # A start that is passed as a number usually varies, and each value would compile anew.
    is_start = event.use == "slice" and _has_start_and_stop(subject)
    is_unfit = event.use in ("python", "numpy") and not is_size and "int" not in event.operation
    if "against" in evidence or is_start or (is_unfit and "math." not in event.operation):
        return (), False
    if "none" in evidence and not (is_size or is_flag or _is_length(event)):
        return (), False
    is_safe = (
        evidence == {"declared"}
        and frame is event.place.frame
        and safety(event.place, event.trace) == "safe"
    )
    function = frame.function.node
    positional = [a.arg for a in (*function.args.posonlyargs, *function.args.args)]
    is_direct = frame is frames[0] and frame.function.closure.source is trace.place.source
    head = (span(trace.place), frame.name if is_direct else "?", ",".join(["", *positional]))
    kind = "safe" if is_safe and (is_size or is_flag) else "unsafe"
    return ("static", kind, *head, *sorted(names)), "none" not in evidence and (is_size or is_flag)


def _traced_arguments(event: Concretised) -> set[str]:
    """The arguments of the jitted function that the subject is computed from."""
    found = {event.tracer.argument}
    for part in _value_parts(event.subject.node):
        value = value_of(event.place, part) if isinstance(part, ast.Name) else None
        if type(value) is Data and value.tracer:
            found.add(value.tracer.argument if value.tracer.trace is event.trace else "")
    return found


def _value_parts(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of an expression, except those of which only the shape is read."""
    if isinstance(node, ast.Attribute) and node.attr in STATIC_ATTRIBUTES:
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "len":
        return
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _value_parts(child)


def _computes_on_arrays(subject: ast.AST) -> bool:
    return any(
        isinstance(part, ast.Call)
        and ast.unparse(part.func).removeprefix("math.") not in ON_PYTHON_NUMBERS
        for part in _value_parts(subject)
    )


def _is_length(event: Concretised) -> bool:
    """As in `x[:n]` or `[x] * n`."""
    return event.use == "slice" or event.operation == "repeating a list"


def _has_start_and_stop(index: ast.AST) -> bool:
    return any(
        isinstance(part, ast.Slice)
        and part.lower
        and part.upper
        and not isinstance(part.lower, ast.Constant)
        for part in ast.walk(index)
    )


def _parameters(frame: Frame) -> dict[str, ast.arg]:
    """Those that can be named. JAX refuses a name for a positional-only one."""
    arguments = frame.function.node.args if frame.function else None
    return {a.arg: a for a in (*arguments.args, *arguments.kwonlyargs)} if arguments else {}


def _evidence(event: Concretised, frame: Frame, name: str) -> Evidence:
    """What shows that the argument is a Python integer or boolean."""
    assert frame.function is not None
    annotation = _parameters(frame)[name].annotation
    declared = ast.unparse(annotation).strip("'").replace(" | None", "") if annotation else ""
    default = frame.function.defaults.get(name)
    passed = _passed(event, frame, name)
    if passed == "against" or name in _used_as_arrays(frame.function.node):
        return "against"
    if declared:
        return "declared" if declared in ("int", "bool", "Optional[int]") else "against"
    if type(default) is Const and default.value is not None:
        return "declared" if isinstance(default.value, int) else "against"
    return passed


@per_node
def _used_as_arrays(function: FunctionNode) -> set[str]:
    uses = (node for node in ast.walk(function) if isinstance(node, ast.Attribute | ast.Subscript))
    return {getattr(use.value, "id", "") for use in uses}


def _passed(event: Concretised, frame: Frame, name: str) -> Evidence:
    """Judge the argument at the call that was seen, if one was."""
    trace, call = event.trace, event.trace.call.node
    copies = [v for v in trace.arguments if type(v) is Data and v.tracer]
    copy = next((v for v in copies if v.tracer and v.tracer.argument == name), None)
    if copy is not None and copy.kind == "tree":
        return "none"
    # Only a Python number becomes a new array on its way into the trace.
    if copy is None or copy.identity.born < trace.born or not isinstance(call, ast.Call):
        return "against"
    positional = list(_parameters(frame))[bool(getattr(frame.function, "class_scope", None)) :]
    given = dict(zip(positional, call.args, strict=False))
    written = (given | {k.arg: k.value for k in call.keywords if k.arg}).get(name)
    if not isinstance(written, ast.Constant):
        return "none"  # It may be a counter, and each value would compile anew.
    return "literal" if isinstance(written.value, int) else "against"
