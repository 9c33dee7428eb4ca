"""Imports, and the globals of imported modules, each evaluated when it is first read.

A global's value depends on its own statements alone, never on which file asked first, so the
checks of many files can share it.
"""

import ast
import os
from collections.abc import Hashable, Iterator
from pathlib import Path

from jaxlint.domain.context import Frame
from jaxlint.domain.join import as_rebound, join
from jaxlint.domain.machine import Machine, Run
from jaxlint.domain.objects import Class, Descriptor, Function, Imported, Module, Scope, Transformed
from jaxlint.domain.store import Cell, restore
from jaxlint.domain.values import Data, External, Value, is_none
from jaxlint.engine import ageing, budgets
from jaxlint.engine.attributes import external_attribute
from jaxlint.engine.interpreter import Interpreter
from jaxlint.engine.names import BUILTINS
from jaxlint.engine.namespaces import Global, Namespace
from jaxlint.models import library
from jaxlint.project import imports, versions
from jaxlint.project.store import Basis, SourceStore
from jaxlint.settings import Settings
from jaxlint.source import Source, UnreadableError
from jaxlint.syntax import scopes

# What these stand for when they come from a module or a star import that cannot be read.
USUAL_ALIASES = {"jax": "jax", "jnp": "jax.numpy"}


class Project:
    """The modules that one set of settings can reach."""

    def __init__(self, settings: Settings, sources: SourceStore) -> None:
        self.settings = settings
        self.sources = sources
        self.basis = Basis()
        self._namespaces: dict[str, Namespace] = {}  # By the source's name.
        self._found: dict[tuple[Hashable, str], tuple[Path | None, Basis]] = {}
        self._roots: dict[str, tuple[tuple[Path, ...], Basis]] = {}  # Of each folder.
        self._sources_of: dict[Hashable, tuple[Value, Basis]] = {}  # Of `from` imports.
        self._targets: dict[str, tuple[versions.Target, Basis]] = {}
        self._evaluating: list[Global] = []
        self._cyclic: list[tuple[Namespace, str]] = []

    def begin_file(self) -> None:
        self.basis = Basis()
        for namespace, name in self._cyclic:
            namespace.globals.pop(name, None)
        self._cyclic.clear()

    def namespace(self, path: Path) -> Namespace:
        parsed = self.sources.load(path, self.basis)
        if (namespace := self._namespaces.get(name := parsed.source.name)) is None:
            scope = Scope(parsed.source, None)
            scope.born = 0
            namespace = self._namespaces[name] = Namespace(parsed, scope, self.basis.digests[name])
        return namespace

    def _readable(self, module: Module) -> Namespace | None:
        if not module.name.endswith(".py"):
            return None
        if namespace := self._namespaces.get(module.name):
            self.basis.digests[module.name] = namespace.digest
            return namespace
        try:
            return self.namespace(module.path)
        except UnreadableError:
            return None  # Its own check reports it.

    def module_scope(self, m: Machine, module: Module) -> Scope | None:
        namespace = self._readable(module)
        return namespace.scope if namespace else None

    def member(self, m: Machine, module: Module, name: str) -> Value | None:
        namespace = self._readable(module)
        value = namespace and (namespace.scope.slots.get(name) or self._global(m, namespace, name))
        if namespace and type(value) is External and name not in namespace.bindings:
            # A star brought it along, and importing the package's own submodule rebinds the name.
            return self._submodule(module, name) or value
        if type(value) is Data and value.kind == "unknown" and name in USUAL_ALIASES:
            return library.external(USUAL_ALIASES[name])
        return value or self._submodule(module, name)

    def global_name(self, m: Machine, scope: Scope, name: str) -> Value | None:
        namespace = self._namespaces[scope.source.name]
        if scope is not namespace.scope:  # The checked file, whose body has run.
            return self._from_stars(m, namespace, name) if namespace.star_imports else None
        return self._global(m, namespace, name)

    def _global(self, m: Machine, namespace: Namespace, name: str) -> Value | None:
        entry = namespace.globals.get(name)
        if entry is None:
            if name not in namespace.bindings and not namespace.star_imports:
                return None
            entry = namespace.globals[name] = Global()
            self._evaluate(m, namespace, name, entry)
        if entry.saw_cycle or not entry.is_done:
            for waiting in self._evaluating:
                waiting.saw_cycle = True
        self.basis.parts.add(entry.basis)
        return entry.value

    def _evaluate(self, m: Machine, namespace: Namespace, name: str, entry: Global) -> None:
        outer, self.basis = self.basis, entry.basis
        self._evaluating.append(entry)
        written = m.store.hide_imported()
        try:
            if name in namespace.bindings:
                self._run_bindings(namespace, name, entry)
            else:
                entry.value = self._from_stars(m, namespace, name)
            entry.is_done = True
        finally:
            restore(written)
            self._evaluating.pop()
            self.basis = outer
            if entry.saw_cycle or not entry.is_done:
                self._cyclic.append((namespace, name))

    def _run_bindings(self, namespace: Namespace, name: str, entry: Global) -> None:
        source, top_level = namespace.parsed.source, namespace.parsed.tree.body
        scope = Scope(source, namespace.scope)
        scope.is_global = True
        run = Run(Source(source.path, ""), self.settings)
        m = Interpreter(run, Frame(scope), self, budgets.GLOBAL_STEPS)
        run.store.mark()
        value: Value | None = None
        try:
            for statement in namespace.bindings[name]:
                if hasattr(statement, "body") and not isinstance(statement, scopes.DEFINITIONS):
                    scope.slots[name] = Data()  # Bound by a loop or a `with`.
                else:
                    scope.slots |= dict.fromkeys(namespace.rebound_below(statement, name), Data())
                    _execute(m, statement)
                new = scope.slots.get(name) or Data()
                if type(new) is Imported:
                    new = scope.slots[name] = self.member(m, new.module, new.name) or Data()
                value = new if value is None or statement in top_level else _alternative(value, new)
            entry.value = value
            for statement in namespace.completing(name, value):
                _execute(m, statement)
                _forget_settings(statement, value)
        finally:
            run.store.undo_imported()
        value = as_rebound(value) if value and name in namespace.rebound else value or Data()
        ageing.make_ancient(value)
        entry.value = value

    def _from_stars(self, m: Machine, namespace: Namespace, name: str) -> Value | None:
        guess = None
        for statement in reversed(namespace.star_imports):
            module = self._source_of(namespace.parsed.source.path, statement)
            exports = type(module) is Module and self._may_export(module, name)
            if type(module) is Module and exports and (value := self.member(m, module, name)):
                return value
            if type(module) is External and name not in BUILTINS:
                candidate = library.external(f"{module.name}.{name}")
                if library.is_modelled(candidate.name):
                    return candidate
                guess = guess or (candidate if len(namespace.star_imports) == 1 else None)
            if type(module) is not Module and name in USUAL_ALIASES:
                return library.external(USUAL_ALIASES[name])
        return guess

    def _may_export(self, module: Module, name: str) -> bool:
        namespace = self._readable(module)
        listed = namespace.listed if namespace else None
        return listed is None or name in listed

    def _submodule(self, package: Module, name: str) -> Module | None:
        key = package.name, f".{name}"
        if (found := self._found.get(key)) is None:
            basis, folder = Basis(), imports.package_folder(package.path)
            found = self._found[key] = folder and imports.find_in(folder, name, basis.probes), basis
        self.basis.parts.add(found[1])
        return Module(found[0]) if found[0] else None

    def _top_level(self, file: Path, name: str, rest: list[str]) -> Value:
        """The package `name`, as an import of what `rest` names inside it would find it."""
        if imports.is_never_first_party(name):
            return library.external(name)
        folder = os.path.dirname(file)
        if (known := self._roots.get(folder)) is None:
            basis = Basis()
            known = imports.search_roots(file, self.settings, basis.probes), basis
            self._roots[folder] = known
        dotted = f"{name}.{rest[0]}" if rest else name
        if (found := self._found.get(key := (known[0], dotted))) is None:
            basis = Basis()
            found = self._found[key] = imports.find_top_level(dotted, known[0], basis.probes), basis
        self.basis.parts.add(known[1])
        self.basis.parts.add(found[1])
        return Module(found[0]) if found[0] else library.external(name)

    def _descend(self, module: Value, parts: list[str]) -> Value:
        for part in parts:
            if type(module) is External:
                module = library.external(f"{module.name}.{part}")
            elif type(module) is Module:
                module = self._submodule(module, part) or Data()
        return module

    def _source_of(self, file: Path, node: ast.ImportFrom) -> Value:
        """The files of a folder import much the same."""
        key = str(file).rpartition(os.sep)[0], node.level, node.module
        if (found := self._sources_of.get(key)) is None:
            outer, self.basis = self.basis, Basis()
            try:
                found = self._sources_of[key] = self._look_up(file, node), self.basis
            finally:
                self.basis = outer
        self.basis.parts.add(found[1])
        return Data() if type(found[0]) is Data else found[0]

    def _look_up(self, file: Path, node: ast.ImportFrom) -> Value:
        parts = node.module.split(".") if node.module else []
        if not node.level:
            return self._descend(self._top_level(file, parts[0], parts[1:]), parts[1:])
        package = imports.find_relative(file, node.level, self.basis.probes)
        return self._descend(Module(package), parts) if package else Data()

    def imported(
        self, m: Machine, node: ast.Import | ast.ImportFrom
    ) -> Iterator[tuple[str, Value]]:
        file, own = m.frame.scope.source.path, m.frame.scope.source.name
        if isinstance(node, ast.Import):
            for alias in node.names:
                first, *rest = alias.name.split(".")
                yield (
                    alias.asname or first,
                    self._descend(self._top_level(file, first, rest), rest if alias.asname else []),
                )
            return
        module = self._source_of(file, node)
        for alias in node.names:
            if type(module) is External:
                value = external_attribute(module, alias.name)
            elif type(module) is not Module:
                value = Data()
            elif module.name == own:
                value = self._submodule(module, alias.name) or Data()
            else:
                value = Imported(module, alias.name)
            yield alias.asname or alias.name, value

    def jax_target(self, file: Path) -> versions.Target:
        """It is the same for all the files of a folder."""
        if (known := self._targets.get(folder := os.path.dirname(file))) is None:
            basis = Basis()
            known = self._targets[folder] = versions.target(file, self.settings, basis), basis
        self.basis.parts.add(known[1])
        return known[0]

    def exists(self, path: Path) -> bool:
        found = self.basis.probes[str(path)] = path.exists()
        return found

    def modules_run_by(self, file: Path, node: ast.Import | ast.ImportFrom) -> Iterator[Value]:
        """Each package and module that an import statement loads."""
        if isinstance(node, ast.ImportFrom):
            source = self._source_of(file, node)
            yield source
            for alias in node.names if type(source) is Module else ():
                yield self._descend(source, [alias.name])
        is_relative = isinstance(node, ast.ImportFrom) and node.level
        named = (
            [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module]
        )
        for name in () if is_relative else filter(None, named):
            first, *rest = name.split(".")
            for count in range(len(rest) + 1):
                yield self._descend(self._top_level(file, first, rest), rest[:count])

    def sets_mesh_on_import(self, m: Machine, tree: ast.Module) -> bool:
        """Whether a module that this one imports sets a mesh for everything that follows."""
        for statement in tree.body:
            if isinstance(statement, (ast.Import, ast.ImportFrom)):
                for _, value in self.imported(m, statement):
                    module = value.module if type(value) is Imported else value
                    namespace = self._readable(module) if type(module) is Module else None
                    calls = (
                        [s.value for s in namespace.parsed.tree.body if isinstance(s, ast.Expr)]
                        if namespace
                        else []
                    )
                    if any(
                        isinstance(c, ast.Call) and "mesh" in scopes.dotted_name(c.func)
                        for c in calls
                    ):
                        return True
        return False


def _execute(m: Machine, statement: ast.stmt) -> None:
    m.execute([statement])
    m.dead = False


def _alternative(first: Value, second: Value) -> Value:
    """A name bound again in a branch. A library's own is preferred to its stand-in."""
    if type(first) is External and (is_none(second) or type(second) is not External):
        return first
    return join(first, second)


def _forget_settings(statement: ast.stmt, owner: Value | None) -> None:
    """An attribute that is set after its object was made may well be set again, out of sight."""
    held = owner.state if type(owner) is Class else owner
    slots = held.slots if isinstance(held, Cell) else {}
    for name in (t.attr for t in scopes.targets(statement) if type(t) is ast.Attribute):
        if type(slots.get(name)) not in (Function, Transformed, Descriptor):
            slots[name] = Data()
