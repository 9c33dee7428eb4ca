"""What is meant as a copy of an NNX model, and holds that model's own variables."""

import ast
import re
from collections import defaultdict
from typing import NamedTuple

from jaxlint.domain.hazards import SharedVariables
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call
from jaxlint.models import repetition
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.source import Source
from jaxlint.syntax import scopes, spellings

KEPT = regex(r"(?<![a-z])(best|snapshot|backup)(?![a-z])")
TWIN = regex(r"(?<![a-z])(best|target|ema|ref|reference|teacher|old)(?![a-z])")
MAKERS = ("split", "state")
TAKE_BACK = regex(r"(^|nnx\.)(update|merge)$")
COPYING = regex(r"nnx\.(?:state|split|merge)\(")
NAMES_A_COPY = regex(
    rf"(best|snapshot|backup|target|ema|ref|teacher|old)\w*{spellings.IS_SET}(flax\.)?\Z"
)
LONGEST_TARGET = 200  # Characters of a name and its annotation.
LOADS = r"(restore|replace_by_pure_dict|from_bytes|from_state_dict)\("
IN_PLACE = ("Optimizer(", "nnx.update(", "...] =", ".value =")


class Uses(NamedTuple):
    """What a function or a module does with each dotted name."""

    stores: dict[str, list[ast.stmt]]
    last_read: dict[str, int]
    last_taken_back: dict[str, int]  # The row on which it is returned, or goes into a model.
    tests: dict[ast.stmt, ast.If]  # The innermost that stands around each statement.


def has_the_outline(source: Source) -> bool:
    """Whether the file's text may have either fault."""
    text = spellings.usual_text(source) if spellings.uses("nnx", source) else ""
    starts = (found.start() for found in COPYING.finditer(text))
    return any(NAMES_A_COPY.search(text, max(start - LONGEST_TARGET, 0), start) for start in starts)


def _uses(m: Machine) -> Uses:
    is_own = m.frame.scope.source is m.run.source
    scope = m.frame.function.node if m.frame.function else m.run.tree if is_own else None
    return _uses_in(scope or ast.Module([], []))


@per_node
def _uses_in(scope: scopes.FunctionNode | ast.Module) -> Uses:
    uses = Uses(defaultdict(list), {}, {}, {})
    for statement in scopes.own_statements(scope):
        _index(statement, uses)
    return uses


def _index(statement: ast.stmt, uses: Uses) -> None:
    for target in scopes.targets(statement):
        uses.stores[scopes.dotted_name(target)].append(statement)
    if type(statement) is ast.If:
        uses.tests.update(dict.fromkeys(statement.body, statement))
    value = getattr(statement, "value", None)
    callee = scopes.dotted_name(value.func) if type(value) is ast.Call else ""
    takes_back = type(statement) is ast.Return or bool(TAKE_BACK.search(callee))
    for part in (value, *scopes.targets(statement)):
        for name in _names(part):
            uses.last_read[name] = statement.lineno
            if takes_back and part is value:
                uses.last_taken_back[name] = statement.lineno


def _names(node: ast.AST | None) -> set[str]:
    return set(map(scopes.dotted_name, scopes.walk(node))) - {""} if node else set()


def _bound_to(m: Machine, call: Call) -> str:
    """Under a transform the variables are copies already."""
    statement = m.frame.statement
    if type(statement) is not ast.Assign or statement.value is not call.node or m.run.is_test:
        return ""
    is_eager = not m.traces and repetition.is_undecorated([m.frame])
    target = statement.targets[0]
    if call.name == "flax.nnx.split":  # The graph's definition comes first.
        target = (getattr(target, "elts", [])[1:2] or [statement.value])[0]
    return scopes.dotted_name(target) if is_eager else ""


def check_state(m: Machine, call: Call) -> None:
    """`best = nnx.state(model)` on some pass of a loop, for use once the loop has gone on."""
    name, statement = _bound_to(m, call), m.frame.statement
    model = scopes.dotted_name(call.node_of(call.first))
    if not KEPT.search(name) or not model or KEPT.search(model) or statement is None:
        return
    uses = _uses(m)
    test = uses.tests.get(statement)
    if test is None or not _is_for_later(m, name, test, uses) or _is_copied_later(name, uses):
        return
    is_a_choice = any(store in test.orelse for store in uses.stores[name])
    loops = [repeat.place.node for repeat in m.repeats if repeat.place.frame is m.frame]
    is_made_anew = any(scopes.encloses(loop, s) for loop in loops[-1:] for s in uses.stores[model])
    if not is_a_choice and not is_made_anew:
        m.emit(SharedVariables(m.at(call.node), name, "nnx.state"))


def _is_for_later(m: Machine, name: str, test: ast.If, uses: Uses) -> bool:
    """One into which stored weights are loaded serves as a template alone."""
    is_template = re.search(rf"{LOADS}[^\n]*\b{re.escape(name)}\b", m.frame.scope.source.text)
    if is_template or isinstance(test.body[-1], (ast.Break, ast.Return)):
        return False
    if name.startswith("self."):
        taken_back = rf"nnx\.(update|merge)\([\w.]+, {re.escape(name)}\)"
        return bool(re.search(taken_back, spellings.usual_text(m.frame.scope.source)))
    return uses.last_taken_back.get(name, 0) > (test.end_lineno or 0)


def _is_copied_later(name: str, uses: Uses) -> bool:
    return any(name in _names(getattr(store, "value", None)) for store in uses.stores[name])


def check_merge(m: Machine, call: Call) -> None:
    """`target = nnx.merge(*nnx.split(model))`, in one statement or two."""
    name, node = _bound_to(m, call), call.node
    if not TWIN.search(name) or type(node) is not ast.Call or node.keywords:
        return
    uses = _uses(m)
    models = {_taken_from(part, uses) for part in node.args[1:] or node.args}
    original = models.pop() if len(models) == 1 else ""
    # A model that is made on the spot, or is itself the copy, is nobody else's.
    if not original or TWIN.search(original) or _is_copied_later(name, uses):
        return
    is_template = any("eval_shape" in ast.unparse(store) for store in uses.stores[original])
    lives_on = "." in original or uses.last_read.get(original, 0) > (node.end_lineno or 0)
    text = spellings.usual_text(m.frame.scope.source)
    if lives_on and not is_template and any(word in text for word in IN_PLACE):
        m.emit(SharedVariables(m.at(node), name, "nnx.merge"))


def _taken_from(state: ast.expr, uses: Uses) -> str:
    """The model whose `split` or `state` this is."""
    source = state.value if type(state) is ast.Starred else state
    if type(source) is ast.Name:
        stores = uses.stores[source.id]
        is_once = len(stores) == 1 and stores[0].lineno < state.lineno
        source = getattr(stores[0], "value", source) if is_once else source
    match source:
        case ast.Call(maker, [model, *_]) if scopes.last_name(maker) in MAKERS:
            return scopes.dotted_name(model)
    return ""
