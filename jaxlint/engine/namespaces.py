"""Which statements of a module's top level bind each of its globals."""

import ast
from collections.abc import Iterator
from dataclasses import field
from functools import cached_property

from jaxlint.domain.objects import Class, Scope
from jaxlint.domain.record import slotted
from jaxlint.domain.store import Cell
from jaxlint.domain.values import Value
from jaxlint.project.store import Basis, Parsed
from jaxlint.source import Node
from jaxlint.syntax import scopes
from jaxlint.syntax.optional import (
    asks_for_a_type_checker,
    asks_for_jax,
    functions_bound_by,
    only_tries_jax,
)


@slotted
class Global:
    value: Value | None = None
    basis: Basis = field(default_factory=Basis)
    is_done: bool = False
    saw_cycle: bool = False  # Then the value depends on where the cycle was entered.


class Namespace:
    """What is known of one module's top level."""

    def __init__(self, parsed: Parsed, scope: Scope, digest: str) -> None:
        self.parsed = parsed
        self.digest = digest
        self.scope = scope
        self.globals: dict[str, Global] = {}

    @cached_property
    def bindings(self) -> dict[str, list[ast.stmt]]:
        found: dict[str, list[ast.stmt]] = {}
        for statement in _importable(self.parsed.tree.body):
            for name in scopes.bound_names(statement):
                found.setdefault(name, []).append(statement)
        for name, stand_in in _stand_ins(self.parsed.tree.body):
            found[name] = [statement for statement in found[name] if statement is not stand_in]
        return found

    @cached_property
    def star_imports(self) -> list[ast.ImportFrom]:
        found = self.bindings.get("*", ()) if "*" in self.parsed.source.text else ()
        return [statement for statement in found if isinstance(statement, ast.ImportFrom)]

    @cached_property
    def listed(self) -> set[object] | None:
        """The names in `__all__`, if it is written out once and not touched again."""
        statements = self.bindings.get("__all__", ())
        names = getattr(getattr(statements[0], "value", None), "elts", None) if statements else None
        if names is None or self.parsed.source.text.count("__all__") > 1:
            return None
        is_literal = all(type(name) is ast.Constant for name in names)
        return {name.value for name in names} if is_literal else None

    @cached_property
    def rebound(self) -> set[str]:
        return scopes.declared_global(self.parsed.tree, self.parsed.source.text)

    def changed_after(self, node: Node) -> list[str]:
        """The globals that have several values, the last of which comes below `node`."""
        return [name for name, last in self._rebindings_of_script.items() if last > node.lineno]

    @cached_property
    def _rebindings_of_script(self) -> dict[str, int]:
        """Those under `if __name__ == "__main__"` too."""
        rows: dict[str, list[int]] = {}
        for statement in scopes.statements(self.parsed.tree.body):
            for name in scopes.bound_names(statement):
                rows.setdefault(name, []).append(statement.lineno)
        return {name: found[-1] for name, found in rows.items() if len(found) > 1}

    def rebound_below(self, statement: ast.stmt, own: str) -> list[str]:
        """The other globals that an assignment reads, and that have another value in the end."""
        if not self._rebindings or type(statement) is not ast.Assign:
            return []
        read = (part.id for part in scopes.walk(statement.value) if type(part) is ast.Name)
        return [n for n in read if n != own and self._rebindings.get(n, 0) > statement.lineno]

    @cached_property
    def _rebindings(self) -> dict[str, int]:
        return {name: by[-1].lineno for name, by in self.bindings.items() if len(by) > 1}

    def completing(self, name: str, value: Value | None) -> list[ast.stmt]:
        """The top-level statements that fill the registry `name`, or register the class."""
        if not isinstance(value, (Cell, Class)):
            return []
        if type(value) is Class:
            return [
                s
                for s in self._actions
                if scopes.hands_over(s, name) or scopes.completes(s, name, set())
            ]
        helpers = self._fillers(name)
        candidates = self.parsed.tree.body if helpers else self._actions
        return [s for s in candidates if scopes.completes(s, name, helpers)]

    def _fillers(self, name: str) -> set[str]:
        """The functions that store into `name`."""
        source, hints = self.parsed.source, (f"{name}[", f"{name}.append(")
        if not any(hint in source.text for hint in hints):
            return set()
        return {
            s.name
            for s in self.parsed.tree.body
            if type(s) is ast.FunctionDef
            and any(hint in row for row in source.lines[s.lineno : s.end_lineno] for hint in hints)
        }

    @cached_property
    def _actions(self) -> list[ast.stmt]:
        """The top-level calls, loops and stores into an item or an attribute."""
        return [
            statement
            for statement in self.parsed.tree.body
            if (type(statement) is ast.Expr and type(statement.value) is ast.Call)
            or type(statement) is ast.For
            or any(type(target) is not ast.Name for target in scopes.targets(statement))
        ]


def _importable(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The top-level statements that run on import."""
    for statement in body:
        test = statement.test if isinstance(statement, ast.If) else None
        if type(statement) in scopes.DEFINITIONS or type(statement) not in scopes.BLOCKS:
            yield statement
        elif type(statement) is ast.Try and only_tries_jax(statement):
            yield from scopes.statements([*statement.body, *statement.orelse, *statement.finalbody])
        elif type(statement) is ast.If and (is_there := asks_for_jax(statement.test)) is not None:
            yield from _importable(statement.body if is_there else statement.orelse)
        elif not (isinstance(test, ast.Compare) and scopes.dotted_name(test.left) == "__name__"):
            yield from scopes.statements([statement])


def _stand_ins(body: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    """What a type checker is shown in place of a function."""
    for block in body:
        if type(block) is ast.If and asks_for_a_type_checker(block.test):
            real = {name for s in block.orelse for name in functions_bound_by(s)}
            for statement in block.body if real else ():
                yield from ((name, statement) for name in real & {*scopes.bound_names(statement)})
