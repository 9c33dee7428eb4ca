"""`new_state = step(state)`, after which the function returns `state` and never reads the other."""

import ast

from jaxlint.domain.events import LostUpdate
from jaxlint.domain.machine import Machine
from jaxlint.engine.traits import traits_of
from jaxlint.patterns import regex
from jaxlint.syntax import scopes

# These look ahead, or keep what went in, and are not meant to move anything on.
ONLY_LOOKS = regex(
    r"eval|valid|test|predict|value|target|metric|bootstrap|warm|fwd|(^|_)(try|peek|look)"
)
TRANSITION = regex(r"(state|obs), action\b")  # It records where the step began.
EVALUATES = regex(r"train(ing)?=False|, False\b|(deterministic|inference|running_average)=True")


def check(m: Machine, target: ast.Name) -> None:
    """The running statement binds a name with one of the `SUCCESSOR_PREFIXES`."""
    function, statement = m.frame.function, m.frame.statement
    if function is None or target.id not in traits_of(function).unread_successors:
        return
    if type(statement) is not ast.Assign or m.run.is_test:
        return
    if ONLY_LOOKS.search(function.name) or EVALUATES.search(ast.unparse(statement)):
        return
    if getattr(getattr(statement.value, "func", None), "attr", "") == "update":
        return  # A dict's works in place, and JAX804 knows which optimizers have a state.
    old = _predecessor(m, statement, target)
    later = [s for s in scopes.own_statements(function.node) if s.lineno > statement.lineno]
    rebound = (scopes.dotted_name(t) for s in (statement, *later) for t in scopes.targets(s))
    if not old or any(f"{old}.".startswith(f"{name}.") for name in rebound):
        return
    returned = (s.value for s in later if type(s) is ast.Return and s.value)
    results = (_spelt_out(value, old, statement, function.node) for value in returned)
    results = (value for value in results if not TRANSITION.search(ast.unparse(value)))
    if stale := next((part for value in results for part in _handed_on(value, old)), None):
        m.emit(LostUpdate(m.at(stale), target.id, None, m.at(target)))


def _spelt_out(
    result: ast.expr, old: str, after: ast.stmt, function: scopes.FunctionNode
) -> ast.expr:
    """What was put together before the step is meant to hold the old value."""
    value = scopes.named_by(result, function)
    return value if value.lineno > after.lineno and scopes.dotted_name(result) != old else result


def _predecessor(m: Machine, statement: ast.Assign, target: ast.Name) -> str:
    """The argument or the receiver of that name, which may be an attribute.

    A statement that is there only to make the successor need not show the variable at all.
    """
    name, call = target.id.partition("_")[2], statement.value
    given = (
        [*scopes.arguments(call), getattr(call.func, "value", call)]
        if type(call) is ast.Call
        else []
    )
    written = (text for text in map(scopes.dotted_name, given) if text.rpartition(".")[2] == name)
    is_sole = statement.targets == [target] and name in m.frame.scope.slots
    return next(written, name if is_sole else "")


def _handed_on(result: ast.expr, old: str) -> list[ast.expr]:
    """Where it stands in the result as it is: alone, in a tuple, or as a copy's field."""
    if scopes.dotted_name(result) == old:
        return [result]
    parts = result.elts if type(result) is ast.Tuple else []
    if type(result) is ast.Call and "." in old:
        field = old.rpartition(".")[2]
        is_record = scopes.dotted_name(result.func).rpartition(".")[2][:1].isupper()
        parts = [keyword.value for keyword in result.keywords if is_record and keyword.arg == field]
    return [found for part in parts for found in _handed_on(part, old)]
