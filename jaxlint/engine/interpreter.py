"""The machine that ties expressions, statements and calls together."""

import ast
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from jaxlint.domain.context import Frame
from jaxlint.domain.machine import Arm, Machine, Run
from jaxlint.domain.objects import Call, Function, Imported, Module, Scope
from jaxlint.domain.values import NONE, Const, Identity, Seq, Value
from jaxlint.engine import attributes, calls, loops, paths
from jaxlint.engine.expressions import EXPRESSIONS
from jaxlint.engine.names import load
from jaxlint.engine.statements import STATEMENTS
from jaxlint.source import Node


class Resolver(Protocol):
    def module_scope(self, m: Machine, module: Module) -> Scope | None: ...
    def member(self, m: Machine, module: Module, name: str) -> Value | None: ...
    def global_name(self, m: Machine, scope: Scope, name: str) -> Value | None: ...
    def imported(
        self, m: Machine, node: ast.Import | ast.ImportFrom
    ) -> Iterable[tuple[str, Value]]: ...


class Interpreter(Machine):
    __slots__ = ("_resolver",)

    def __init__(
        self, run: Run, frame: Frame, resolver: Resolver, steps: int, *, closed: bool = False
    ) -> None:
        super().__init__(run, frame, steps, closed=closed)
        self._resolver = resolver

    @staticmethod
    def looks_into(function: Function) -> bool:
        """Whether it must be entered, whatever its text."""
        return False

    def evaluate(self, node: ast.expr) -> Value:
        self.run.steps += 1
        if type(node) is ast.Name:  # Four nodes in ten, and most of them are local.
            value: Value | None = self.frame.scope.slots.get(node.id)
            return load(self, node) if value is None or type(value) is Imported else value
        if type(node) is ast.Constant:
            return NONE if node.value is None else Const(node.value)
        return EXPRESSIONS[type(node)](self, node)

    def execute(self, block: Sequence[ast.stmt]) -> None:
        frame = self.frame
        for statement in block:
            if self.dead:
                return
            frame.statement = statement
            STATEMENTS[type(statement)](self, statement)

    def call(self, callee: Value, call: Call) -> Value:
        return calls.call(self, callee, call)

    def attribute(self, value: Value, name: str, node: Node) -> Value:
        return attributes.load(self, value, name, node)

    def set_attribute(self, target: Value, name: str, value: Value, node: Node) -> None:
        attributes.store(self, target, name, value, node)

    def elements(self, value: Value, node: Node) -> Seq:
        return loops.elements(self, value, node)

    def either(self, arms: Sequence[Arm], node: Node, chooser: Identity | None = None) -> Value:
        return paths.either(self, arms, node, chooser)

    def for_each(self, items: Seq, body: Callable[[Value], Value], node: Node) -> Seq:
        return loops.for_each(self, items, body, node)

    def module_scope(self, module: Module) -> Scope | None:
        return self._resolver.module_scope(self, module)

    def member(self, module: Module, name: str) -> Value | None:
        return self._resolver.member(self, module, name)

    def global_name(self, scope: Scope, name: str) -> Value | None:
        return self._resolver.global_name(self, scope, name)

    def imported(self, node: ast.Import | ast.ImportFrom) -> Iterable[tuple[str, Value]]:
        return self._resolver.imported(self, node)
