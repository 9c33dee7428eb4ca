"""The entry points of a file: its body, its functions, its classes and what it transforms."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from jaxlint.domain.context import Frame, Trace, TraceKind
from jaxlint.domain.events import Concretised, UnusedMesh
from jaxlint.domain.join import widen
from jaxlint.domain.machine import Machine, Run
from jaxlint.domain.objects import (
    UNSEEN,
    Bound,
    Call,
    Class,
    Descriptor,
    Function,
    Instance,
    Scope,
    Transformed,
)
from jaxlint.domain.store import MISSING
from jaxlint.domain.values import ARRAY_KINDS, NONE, Const, Data, Tracer, Value, kind_of
from jaxlint.engine import budgets, names
from jaxlint.engine.interpreter import Interpreter
from jaxlint.engine.modules import Namespace, Project
from jaxlint.models import boundary, flow, frameworks, opaque, seeds
from jaxlint.source import Node
from jaxlint.syntax import scopes

Unentered = Function | Class | Transformed


class Failure(NamedTuple):
    """An internal error, which cost one entry point its analysis."""

    node: Node
    error: Exception


class Analysis:
    def __init__(self, project: Project, namespace: Namespace, *, assume_jit: bool) -> None:
        self.project = project
        self.namespace = namespace
        self.assume_jit = assume_jit
        self.run = Run(namespace.parsed.source, project.settings)
        self.scope = Scope(namespace.parsed.source, None)
        self.failures: list[Failure] = []
        self._entered: set[ast.AST] = set()

    def analyse(self) -> None:
        with self.run.store.discarding():
            m = self._machine(budgets.SCRIPT_STEPS, closed=True)
            self._run_script(m)
            names.forget_constants(m, self.scope, self.namespace.rebound)
            self._drain(m.unentered)

    def _machine(self, steps: int, frame: Frame | None = None, *, closed: bool = False) -> Machine:
        return Interpreter(self.run, frame or Frame(self.scope), self.project, steps, closed=closed)

    @contextmanager
    def _contained(self, node: Node) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.failures.append(Failure(node, error))

    def _run_script(self, m: Machine) -> None:
        tree, frame = self.namespace.parsed.tree, m.frame
        self.scope.slots["__name__"] = Const("__main__")
        if "PartitionSpec" in self.run.source.text or "P(" in self.run.source.text:
            is_set = self.project.sets_mesh_on_import(m, tree)
            m.note("mesh", Data() if is_set else MISSING)
        for statement in tree.body:
            with self._contained(statement):
                m.execute([statement])
            frame.scope = self.scope
            m.reset(frame)
        main = self.scope.slots.get("main")
        is_script = (
            type(main) is Function and not _takes_arguments(main) and main.closure is self.scope
        )
        if is_script and isinstance(main, Function) and main.node not in self.run.called:
            with self._contained(main.node):
                flow.escape(m, [m.call(main, Call(main.node, []))])
            m.reset(frame)
        if not m.truncated and not self.failures:
            for mesh in m.idle_meshes:
                if self._is_idle(m, mesh.axes or ()) and (mesh, "entered") in m.ledger.slots:
                    m.emit(UnusedMesh(mesh.place, mesh.axes or ()))

    def _is_idle(self, m: Machine, axes: tuple[str, ...]) -> bool:
        """No code, run or not, names an axis of the mesh; and the script does compile something."""
        text = self.run.source.text
        named_once = all(text.count(f'"{axis}"') + text.count(f"'{axis}'") <= 1 for axis in axes)
        return named_once and any(
            type(item) is Transformed and item.place.node in self.run.applied
            for item in m.unentered
        )

    def _drain(self, pending: list[Unentered]) -> None:
        """Enter what has been defined, then whatever is transformed and was never seen called."""
        for item in [item for item in pending if not isinstance(item, Transformed)]:
            if item.node is not None and item.node not in self._entered:
                is_top_level = isinstance(item, Class) or item.closure is self.scope
                if is_top_level or item.node not in self.run.called:
                    self._entered.add(item.node)
                    if isinstance(item, Class):
                        self._enter_class(item, item.node)
                    else:
                        self._enter_function(item, item)
        for other in pending:
            if isinstance(other, Transformed) and self._is_own(other):
                self._enter_transformed(other, other)

    def _is_own(self, transformed: Transformed) -> bool:
        found = boundary.signature(transformed)
        wraps_own = found is not None and found.function.closure.source is self.run.source
        return wraps_own or transformed.place.source is self.run.source

    def _enter(
        self, node: Node, action: Callable[[Machine], object], frame: Frame | None = None
    ) -> None:
        with self.run.store.discarding():
            m = self._machine(budgets.FUNCTION_STEPS, frame)
            with self._contained(node):
                action(m)
            self._drain(m.unentered)

    def _enter_function(self, function: Function, callee: Value) -> None:
        self._enter(function.node, lambda m: m.call(callee, _open_call(function.node)))
        if self.assume_jit and (function.closure is self.scope or function.class_scope):
            self._enter_presumed(function, callee, "assumed")

    def _enter_transformed(
        self, transformed: Transformed, callee: Value, *, again: bool = False
    ) -> None:
        place = transformed.place
        if (again or place.node not in self.run.applied) and transformed.name != "functools.cache":
            frame = Frame(
                place.frame.scope, place.frame.function, place.frame.caller, depth=place.frame.depth
            )
            self._enter(
                place.node,
                lambda m: m.call(callee, boundary.unknown_call(callee, place.node)),
                frame,
            )

    def _enter_presumed(self, function: Function, callee: Value, kind: TraceKind) -> None:
        """Run a function as if its arrays were traced, though no transform is in sight."""

        def action(m: Machine) -> None:
            place = m.at(function.node)
            trace = Trace(kind, function.name, place, place)
            found = boundary.signature(callee)
            names_given = found.positional[: found.required] if found else ()
            args: list[Value] = [Data("unknown", Tracer(trace, name)) for name in names_given]
            start = len(self.run.events)
            boundary.run_under(m, trace, callee, Call(function.node, args, more_keywords=True))
            trace.active = False
            m.unentered.clear()
            if kind == "assumed":
                self.run.events[start:] = [
                    e for e in self.run.events[start:] if isinstance(e, Concretised)
                ]

        self._enter(function.node, action)

    def _enter_class(self, cls: Class, node: Node) -> None:
        with self.run.store.discarding():
            instance = Instance(cls, {UNSEEN: NONE})
            m = self._machine(budgets.FUNCTION_STEPS)
            with self._contained(node):
                _initialise(m, instance, node)
            for name in dict.fromkeys(name for base in cls.lineage for name in base.members):
                member = cls.find(name)
                if member is not None and name not in CONSTRUCTORS:
                    self._enter_method(instance, name, member)
            self._drain(m.unentered)

    def _enter_method(self, instance: Instance, name: str, member: Value) -> None:
        cls, is_own = instance.cls, name in instance.cls.members
        receiver: Value | None = instance
        if type(member) is Descriptor:
            receiver = {"staticmethod": None, "classmethod": cls}.get(member.kind, instance)
            member = member.function
        for function in cls.definitions.get(name, ()):
            callee = Bound(function, receiver) if receiver else function
            self._enter_function(function, callee)
            is_layer = name == "__call__" and cls.family in seeds.LAYER_FAMILIES
            if is_layer and function.node not in self.run.called_by_script:
                self._enter_presumed(function, callee, "layer")
        if type(member) is Transformed:
            # An inherited one runs again, since this class may override what it calls.
            again = not is_own and not any(
                f.node in self.run.called_by_script for f in _functions(member)
            )
            self._enter_transformed(
                member, Bound(member, receiver) if receiver else member, again=again
            )


CONSTRUCTORS = ("__init__", "__post_init__", "__class__")


def _functions(callee: Value) -> list[Function]:
    found = boundary.signature(callee)
    return [found.function] if found else []


def _takes_arguments(function: Function) -> bool:
    args = function.node.args
    return bool(args.args or args.posonlyargs or args.kwonlyargs or args.vararg)


def _open_call(node: Node) -> Call:
    return Call(node, [], rest=Data(), more_keywords=True)


def _initialise(m: Machine, instance: Instance, node: Node) -> None:
    """Make `instance` stand for any object of its class, at any time after its construction."""
    cls = instance.cls
    for name in ("__init__", "__post_init__"):
        if constructor := cls.find(name):
            m.call(Bound(constructor, instance), _open_call(node))
            m.dead = False
    if cls.family == "linen":
        frameworks.set_up(m, instance, node)
    methods = [
        statement
        for base in cls.lineage
        for statement in (base.node.body if base.node else ())
        if getattr(statement, "name", "") not in (*CONSTRUCTORS, "setup")
    ]
    reassigned = scopes.stored_attributes(methods)
    for slot, value in list(instance.slots.items()):
        if type(slot) is str:
            opaque.forget(m, value)
            is_kept = slot not in reassigned or kind_of(value) in ARRAY_KINDS
            m.store.write(instance, slot, widen(value) if is_kept else MISSING)
