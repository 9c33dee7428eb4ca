"""`with` statements, some of which change what JAX does inside them."""

import ast
from functools import partial

from jaxlint.domain.context import Paused
from jaxlint.domain.layouts import Mesh
from jaxlint.domain.machine import MESH_FACTS, Machine
from jaxlint.domain.objects import Instance
from jaxlint.domain.store import MISSING
from jaxlint.domain.trees import item_at
from jaxlint.domain.values import NONE, Data, Foreign, Identity, Stream, Value, now, present
from jaxlint.engine import assignments, paths, pauses
from jaxlint.models import timing
from jaxlint.syntax.scopes import dotted_name


def run_with(m: Machine, node: ast.With | ast.AsyncWith) -> None:
    flags = m.expects_errors, m.catches_since, m.staging, m.jit_disabled
    outer = {fact: m.ledger.slots.get(fact, MISSING) for fact in MESH_FACTS}
    managers, began = [], now()
    for item in node.items:
        manager = present(m.evaluate(item.context_expr))
        managers.append(manager)
        entered = _enter(m, manager, item.context_expr)
        if item.optional_vars:
            assignments.assign(m, item.optional_vars, entered)

    def body() -> Value:
        m.execute(node.body)
        return NONE

    def leave() -> None:
        timing.leave_manager(m, began, node)
        for manager in reversed(managers):
            if type(manager) is Instance and manager.cls.find("__exit__"):
                m.call_method(manager, "__exit__", node, NONE, NONE, NONE)
            elif type(manager) is Paused:
                pauses.leave(m, manager, node)
        for fact, value in outer.items():
            if m.ledger.slots.get(fact, MISSING) is not value:
                m.note(fact, value)

    may_raise = (m.expects_errors, m.catches_since) != flags[:2]
    run = partial(paths.either, m, [body, lambda: NONE], node) if may_raise else body
    paths.with_cleanup(m, run, leave)
    m.expects_errors, m.catches_since, m.staging, m.jit_disabled = flags


def _enter(m: Machine, manager: Value, node: ast.expr) -> Value:
    name = dotted_name(node.func) if isinstance(node, ast.Call) else ""
    if "raises" in name.lower():
        m.expects_errors = True
    elif type(manager) is Mesh:
        if "mesh" not in m.ledger.slots:
            m.note("mesh is legacy", True)
        m.note("mesh", manager)
        m.note((manager, "entered"), True)
    elif type(manager) is Foreign:
        if manager.maker == "catches":
            m.catches_since = now()
        elif manager.maker == "compile time":
            m.staging = None
        elif manager.maker == "disable jit":
            m.jit_disabled = True
    else:
        # A manager that is not understood may set a mesh, or another one.
        has_mesh = "mesh" in m.ledger.slots
        if (m.closed and not has_mesh) or (has_mesh and "mesh" in ast.unparse(node).lower()):
            m.note("mesh", Data())
        if type(manager) is Instance and manager.cls.find("__enter__"):
            return m.call_method(manager, "__enter__", node)
        if type(manager) is Paused:
            return pauses.enter(m, manager, node)
        # A generator that was wrapped by other means has run, and this is what it yielded.
        return item_at(manager.content, Identity()) if type(manager) is Stream else Data()
    return manager
