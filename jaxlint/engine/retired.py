"""Find the uses of JAX's retired names. No evaluation is needed, so all of the file is covered."""

import ast
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from jaxlint.domain.api_events import RetiredUse, Retirement, Use, Version
from jaxlint.domain.context import Frame, Place
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Imported, Module, Scope
from jaxlint.domain.values import External
from jaxlint.engine import compatibility
from jaxlint.engine.modules import Project
from jaxlint.engine.traits import WORD
from jaxlint.models import retired
from jaxlint.patterns import regex
from jaxlint.project.store import Parsed
from jaxlint.source import Node
from jaxlint.syntax import scopes

NESTED_IMPORT = regex(r"\n[ \t]++(?:from|import) [^\n]*\bjax\b")
# A module that has moved is left out: the other file may choose between its homes.
SHARED = ("jax", "jax.numpy", "jax.random", "jax.lax", "jax.nn", "jax.ops", "jax.tree_util")
GAP = r"(?:[\s\\]|#.*)"  # What may stand around the dot of an attribute.
TEST = regex(r"if\b.*")
MAX_CALL = 600  # Characters from the name of a function to one of its keywords.
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# What each name in sight stands for in JAX; the empty string if it may be anything else.
Aliases = dict[str, str]


class Found(NamedTuple):
    node: ast.AST
    retirement: Retirement
    use: Use


def uses(m: Machine, parsed: Parsed, scope: Scope, project: Project) -> list[RetiredUse]:
    """`scope` is the file's own, as its script has left it."""
    source, tree, settings = parsed.source, parsed.tree, m.run.settings
    if not settings.rules & {"JAX901", "JAX902"}:
        return []
    borrowed = _borrowed(m, scope)
    mentioned = list(_mentioned(parsed, borrowed)) if borrowed or "jax" in source.text else []
    if not mentioned:
        return []
    target = project.jax_target(source.path)
    version = target.version
    wants_warnings = "JAX902" in settings.rules
    is_wanted = Retirement.is_retired if wants_warnings else Retirement.is_removed
    if not any(is_wanted(row, version) for row in mentioned):
        return []
    words = {re.findall(r"\w+", row.name)[-1] for row in mentioned if is_wanted(row, version)}
    guards = compatibility.Guards(tree, source.lines, _imported_flags(m, scope, project))
    search = Search(parsed, version, _rows_with({*words, ":="}, source.text), guards)
    search.block(tree.body, _bound(tree.body, {}) | borrowed)
    return [
        RetiredUse(Place(Frame(scope), cast(Node, node)), retired.as_of(row, version), use, *target)
        for node, row, use in search.found
        if is_wanted(row, version) and row.name not in search.patched
    ]


def _imported_flags(m: Machine, scope: Scope, project: Project) -> Iterator[str]:
    """The flags of the project's other files, which this one names in a test."""
    tested = set(WORD.findall(" ".join(TEST.findall(scope.source.text))))
    for name, value in scope.slots.items():
        module = value
        if name in tested and type(value) is Imported:
            member = m.member(value.module, value.name)
            module = member if type(member) is Module else value.module
        if name in tested and type(module) is Module and project.module_scope(m, module):
            parsed = project.namespace(module.path).parsed
            flags = compatibility.Guards(parsed.tree, parsed.source.lines).flags
            yield from flags & tested
            yield from [str(name)] if type(value) is Imported and value.name in flags else ()


def _rows_with(words: set[str], text: str) -> list[int]:
    rows, at = [1], 0
    for match in re.finditer("|".join(map(re.escape, words)), text):
        rows.append(rows[-1] + text.count("\n", at, at := match.start()))
    return rows[1:]


def _borrowed(m: Machine, scope: Scope) -> Aliases:
    """The modules of JAX that the file gets from another, as in `from backend import xp`."""
    found = {
        str(name): m.member(value.module, value.name)
        for name, value in scope.slots.items()
        if type(value) is Imported and str(name).islower() and f"{name}." in scope.source.text
    }
    return {n: v.name for n, v in found.items() if type(v) is External and v.name in SHARED}


def _mentioned(parsed: Parsed, borrowed: Aliases) -> Iterator[Retirement]:
    """All that the file may use, from its imports and its text. Most files stop here."""
    text, bound = parsed.source.text, set(borrowed.items())
    for statement in scopes.statements(parsed.tree.body, nested=bool(NESTED_IMPORT.search(text))):
        if type(statement) is ast.Import or type(statement) is ast.ImportFrom:
            for alias in statement.names:
                if full := _imported(statement, alias):
                    yield from retired.along(full)
                    yield from filter(None, [retired.find(f"import {_module(statement, alias)}")])
                    bound.add(_binding(statement, alias))
        elif type(statement) is ast.Assign and type(statement.value) is ast.Attribute:
            full = _resolve(statement.value, dict(bound))
            bound.update((name, full) for name in scopes.bound_names(statement) if full)
    for name, full in bound:
        # With the literal first, the search runs at the speed of `str.find`.
        chain = rf"{re.escape(name)}((?:{GAP}*+\.{GAP}*+\w+)+)"
        tails = set(re.findall(chain, text)) if full in retired.owners() else ()
        for dotted in (full, *(full + _without_gaps(tail) for tail in tails)):
            yield from retired.along(dotted)
            for keyword in retired.keywords().get(dotted, ()):
                if _may_pass(text, name if dotted == full else dotted.rpartition(".")[2], keyword):
                    yield from filter(None, [retired.find(f"{dotted}({keyword}=)")])


def _without_gaps(tail: str) -> str:
    return tail if tail.replace(".", "_").isidentifier() else re.sub(GAP, "", tail)


def _may_pass(text: str, function: str, keyword: str) -> bool:
    """Whether `keyword=` stands in brackets that are still open since the function's name."""
    for match in re.finditer(rf"{keyword}(?<!\w{keyword}) ?=(?!=)", text):
        start = match.start()
        while (start := text.rfind(function, max(match.start() - MAX_CALL, 0), start)) >= 0:
            between = text[start : match.start()]
            is_direct = between.count("(") == between.count(")") + 1
            if is_direct or between.startswith(f"{function},"):  # As given to `partial`.
                return True
    return False


def _module(statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
    if isinstance(statement, ast.Import):
        return alias.name
    return "" if statement.level else statement.module or ""


def _imported(statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
    """The full name of what is imported, if it is part of JAX."""
    module = _module(statement, alias)
    if module.partition(".")[0] != "jax":
        return ""
    return module if isinstance(statement, ast.Import) else f"{module}.{alias.name}"


def _binding(statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> tuple[str, str]:
    name, full = alias.asname or alias.name.partition(".")[0], _imported(statement, alias)
    return name, "jax" if full and isinstance(statement, ast.Import) and not alias.asname else full


def _resolve(node: ast.AST, aliases: Aliases) -> str:
    root, dot, rest = scopes.dotted_name(node).partition(".")
    return aliases[root] + dot + rest if aliases.get(root) else ""


def _bound(body: list[ast.stmt], outer: Aliases, parameters: Iterable[str] = ()) -> Aliases:
    """The aliases inside a scope. A name that it binds to different things is none."""
    own = dict.fromkeys(parameters, "")
    for statement in scopes.statements(body):
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            pairs = [_binding(statement, alias) for alias in statement.names]
        elif isinstance(statement, (ast.Assign, ast.AnnAssign)) and statement.value:
            if isinstance(statement.value, ast.Constant) and statement.value.value is None:
                # An optional import leaves this when it fails, so it yields to another binding.
                outer = outer | dict.fromkeys(scopes.bound_names(statement), "")
                continue
            full = _resolve(statement.value, outer | own)
            pairs = [(name, full) for name in scopes.bound_names(statement)]
        else:
            caught = [handler.name for handler in getattr(statement, "handlers", ())]
            pairs = [(name, "") for name in (*scopes.bound_names(statement), *caught) if name]
        for name, full in pairs:
            own[name] = full if own.get(name, full) == full else ""
    return outer | own


def _stored(nodes: Iterable[ast.AST]) -> Aliases:
    inside = (node for top in nodes for node in scopes.walk(top))
    return {node.id: "" for node in inside if isinstance(node, ast.Name)}


class Search:
    """Walks the code that runs whatever the version of JAX."""

    def __init__(
        self, parsed: Parsed, version: Version, rows: list[int], guards: compatibility.Guards
    ) -> None:
        tree = parsed.tree
        self.version = version
        self.rows = rows  # A definition or a simple statement with none of these is passed over.
        self.found: list[Found] = []
        self.guards = guards
        self.patched = compatibility.patched(tree, _bound(tree.body, {}))
        self.is_lazy = any(
            isinstance(s, ast.ImportFrom) and any(a.name == "annotations" for a in s.names)
            for s in tree.body
        )
        self.outside_class: Aliases | None = None  # A method does not see its class's names.

    def block(self, body: list[ast.stmt], aliases: Aliases) -> None:
        for statement in self.guards.unguarded(body):
            # A compound statement may bind an alias anew, which a definition's body cannot.
            is_compound = type(statement) in scopes.BLOCKS and not hasattr(statement, "name")
            if is_compound or self._has_a_row(statement):
                self.visit(statement, aliases)

    def visit(self, node: ast.AST, aliases: Aliases) -> None:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            self._import(node)
        elif isinstance(node, ast.Attribute) and scopes.dotted_name(node):
            self._attribute(node, aliases)
        elif isinstance(node, scopes.FunctionNode):
            self._function(node, aliases)
        elif isinstance(node, ast.ClassDef):
            self._each([*node.decorator_list, *node.bases, *node.keywords], aliases)
            before, self.outside_class = self.outside_class, self.outside_class or aliases
            if not self.guards.skips(node):
                self.block(node.body, _bound(node.body, aliases))
            self.outside_class = before
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and hasattr(node, "annotation"):
            self._each([*scopes.targets(node), node.value], aliases)
            if not self.is_lazy and not self.guards.is_local(node):
                self.visit(node.annotation, aliases)
        elif type(node).__name__ != "TypeAlias":  # Its value is evaluated on demand.
            if isinstance(node, ast.Call):
                self._keywords(node, aliases)
            elif isinstance(node, COMPREHENSIONS):
                aliases = aliases | _stored(loop.target for loop in node.generators)
            elif isinstance(node, ast.NamedExpr):
                aliases[node.target.id] = ""
            elif isinstance(node, ast.MatchAs) and node.name:
                aliases[node.name] = ""
            for part in self.guards.parts(node):
                if isinstance(part, list):
                    self.block(part, aliases)
                else:
                    self.visit(part, aliases)

    def _each(self, nodes: Iterable[ast.AST | None], aliases: Aliases) -> None:
        for node in filter(None, nodes):
            self.visit(node, aliases)

    def _function(self, node: scopes.FunctionNode, aliases: Aliases) -> None:
        given = node.args
        parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs]
        parameters += filter(None, [given.vararg, given.kwarg])
        self._each([*given.defaults, *given.kw_defaults], aliases)
        body: list[ast.stmt]
        if isinstance(node, ast.Lambda):
            body = [ast.copy_location(ast.Expr(node.body), node)]
        else:
            self._each(node.decorator_list, aliases)
            if not self.is_lazy:
                self._each([*(p.annotation for p in parameters), node.returns], aliases)
            if self.guards.skips(node) or not self._has_a_row(node):
                return
            body = node.body
        before, self.outside_class = self.outside_class, None
        self.block(body, _bound(body, before or aliases, [p.arg for p in parameters]))
        self.outside_class = before

    def _has_a_row(self, node: ast.stmt) -> bool:
        first = next(iter(getattr(node, "decorator_list", ())), node)
        return bisect_left(self.rows, first.lineno) < bisect_right(self.rows, node.end_lineno or 0)

    def _row(self, dotted: str) -> Retirement | None:
        """The most specific row that applies; a removal before a deprecation."""
        rows = [row for row in retired.along(dotted) if row.is_retired(self.version)]
        return max(rows, key=lambda row: row.is_removed(self.version), default=None)

    def _import(self, statement: ast.Import | ast.ImportFrom) -> None:
        for alias in statement.names:
            if full := _imported(statement, alias):
                row = self._row(full) or retired.find(f"import {_module(statement, alias)}")
                if row is None:
                    continue
                is_own = isinstance(statement, ast.Import) or row.name == full
                node = alias if is_own and len(statement.names) > 1 else statement
                if (found := Found(node, row, "import")) not in self.found:
                    self.found.append(found)

    def _attribute(self, node: ast.Attribute, aliases: Aliases) -> None:
        written = scopes.dotted_name(node)
        root, full = aliases.get(written.partition(".")[0], ""), _resolve(node, aliases)
        row, earlier = self._row(full), self._row(root)
        if row is None or (row.name == full and not isinstance(node.ctx, ast.Load)):
            return
        if earlier and (earlier.is_removed(self.version) or not row.is_removed(self.version)):
            return  # The import has the finding.
        place: ast.expr = node
        for _ in range(full.count(".") - row.name.count(".")):
            place = cast(ast.Attribute, place).value
        self.found.append(Found(place, row, "attribute"))

    def _keywords(self, call: ast.Call, aliases: Aliases) -> None:
        function, given = _resolve(call.func, aliases), call.keywords
        if function == "" and call.args and scopes.dotted_name(call.func).endswith("partial"):
            function = _resolve(call.args[0], aliases)
        for keyword in given if function in retired.keywords() else ():
            if row := retired.find(f"{function}({keyword.arg}=)"):
                self.found.append(Found(keyword, row, "keyword"))
                return  # One finding for each call.
