"""A key that is tested for truth, to see whether one was given."""

import ast

from jaxlint.domain.events import Concretised, Event, KeyTested
from jaxlint.domain.machine import Machine
from jaxlint.domain.values import Data, Value
from jaxlint.models.seeds import is_named_as_a_key
from jaxlint.models.spending import SURE_KEY_NAME
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax.scopes import dotted_name, last_name, targets

MAKES_A_KEY = regex(r"(\bPRNGKey|\b(jax\.random|jr|jrandom)\.key|\bnext_rng_key|\bmake_rng)$")


def check(m: Machine, value: Value, node: Node, subject: Node) -> None:
    """`subject` is tested as a part of `node`. A traced one is the tracing rules' business."""
    if type(value) is not Data or value.live_tracer:
        return
    if value.kind == "key" or _stands_for_a_key(m, value, node, subject):
        m.emit(KeyTested(m.at(subject)))


def _stands_for_a_key(m: Machine, value: Data, node: Node, subject: Node) -> bool:
    if value.kind not in ("array", "unknown") or not is_named_as_a_key(subject):
        return False
    if value.kind == "array":
        return bool(SURE_KEY_NAME.fullmatch(last_name(subject)))
    default = _default(m.frame.statement, node, subject)
    return isinstance(default, ast.Call) and bool(MAKES_A_KEY.search(dotted_name(default.func)))


def _default(statement: ast.stmt | None, node: Node, subject: Node) -> ast.expr | None:
    """What takes the place of `subject` where it is false."""
    if isinstance(node, ast.BoolOp) and type(node.op) is ast.Or:
        return node.values[-1]
    name = dotted_name(subject)
    if isinstance(statement, ast.If):
        first = statement.body[0]
        is_absent = getattr(statement.test, "operand", None) is subject
        is_replaced = name in map(dotted_name, targets(first))
        return getattr(first, "value", None) if is_absent and is_replaced else None
    choice = getattr(statement, "value", None)
    is_kept = isinstance(choice, ast.IfExp) and dotted_name(choice.body) == name
    return getattr(choice, "orelse", None) if is_kept else None


def sifted(events: list[Event]) -> list[Event]:
    """A function is entered both bare and traced, which would give its test a second finding.

    A real transform has the last word. One that is only assumed does not, as the test fails anyway.
    """
    tested = {event.place.node for event in events if type(event) is KeyTested}
    if not tested:
        return events
    concretised = (event for event in events if type(event) is Concretised)
    traced = {event.subject.node for event in concretised if event.trace.kind != "assumed"}
    certain = tested - traced
    return [
        event
        for event in events
        if not (type(event) is KeyTested and event.place.node in traced)
        and not (type(event) is Concretised and event.subject.node in certain)
    ]
