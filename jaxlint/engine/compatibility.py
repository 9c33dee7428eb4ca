"""Code that allows for several versions of JAX, and so may name what one of them lacks."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from jaxlint.engine.traits import WORD
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import scopes
from jaxlint.syntax.optional import asks_for_a_type_checker

PROBE = regex(
    r"(?<!con)(?<!in)version|^(find_spec|signature)$"
    r"|jax_?(ge|gt|le|lt|v?\d|at_least|is_)|(old|new|legacy|modern)(er)?_?jax",
    re.IGNORECASE,
)
JAX_ITSELF = regex(r"import jax(\.numpy)?( as \w+)?(,|$)|from jax import (jit|numpy|vmap|grad)\b")
PYTHON_VERSION = regex(r"\bsys\.version|python_version")
LOOKUPS = ("hasattr", "getattr", "dir", "vars")
EXPECTED = ("ImportError", "ModuleNotFoundError", "AttributeError", "TypeError", "Warning")
EXPECTING = ("suppress", "raises", "warns", "deprecated_call", "assertRaises", "assertWarns")
# A catch-all around more statements than this is there for other errors.
MAX_ATTEMPT = 3
IMPORTS = (ast.Import, ast.ImportFrom)
EXITS = (ast.Return, ast.Raise, ast.Continue, ast.Break)


@lru_cache(maxsize=4096)
def _may_probe(word: str) -> bool:
    return word in LOOKUPS or bool(PROBE.search(word))


def _words(node: ast.AST) -> Iterator[str]:
    for part in scopes.walk(node):
        if isinstance(part, ast.Name | ast.Attribute):
            yield part.id if isinstance(part, ast.Name) else part.attr


def patched(tree: ast.Module, aliases: dict[str, str]) -> set[str]:
    """The names that the file itself puts back, as `jax.tree_map = jax.tree.map` does."""
    written: list[str] = []
    for statement in scopes.statements(tree.body, nested=True):
        written += map(scopes.dotted_name, scopes.targets(statement))
        match statement:
            case ast.Expr(ast.Call(ast.Name("setattr"), [owner, ast.Constant(str(name)), _])):
                written.append(f"{scopes.dotted_name(owner)}.{name}")
    split = (name.partition(".") for name in written)
    return {f"{aliases[root]}.{rest}" for root, _, rest in split if rest and aliases.get(root)}


class Guards:
    def __init__(self, tree: ast.Module, lines: Sequence[str], flags: Iterable[str] = ()) -> None:
        self._tree, self._lines = tree, lines
        self.flags = set(flags)  # Names that hold the answer of a probe, or make one.
        self._local: set[ast.stmt] = set()
        self._imported: set[str] = set()
        for statement in scopes.statements(tree.body, nested=True):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                self._imported.update(scopes.bound_names(statement))
            elif isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
                self._local.update(scopes.statements(statement.body))
                last = statement.body[-1]
                if isinstance(last, ast.Return) and self._is_probe(last):
                    self.flags.add(statement.name)
            elif isinstance(statement, ast.Assign | ast.AnnAssign) and self._is_probe(statement):
                self.flags.update(scopes.bound_names(statement))
                self.flags.update(
                    t.attr for t in scopes.targets(statement) if type(t) is ast.Attribute
                )
            elif isinstance(statement, ast.Try) and _is_attempt(statement):
                self.flags.update(
                    _flags_set_in(statement) if _tries_a_part_of_jax(statement) else ()
                )
            elif isinstance(statement, ast.If) and self._is_probe(statement.test):
                self.flags.update(_flags_set_in(statement))

    def _is_probe(self, node: Node) -> bool:
        written = WORD.findall(" ".join(self._lines[node.lineno - 1 : node.end_lineno]))
        if self.flags.isdisjoint(written) and not any(map(_may_probe, written)):
            return False  # Without a walk of the tree.
        words = set(_words(node))
        if words & self.flags or any(map(PROBE.search, words)):
            return True
        # `hasattr(x, "shape")` guards nothing of JAX's.
        return not words.isdisjoint(LOOKUPS) and any(
            scopes.dotted_name(call.args[0]).partition(".")[0] in self._imported
            for call in scopes.walk(node)
            if isinstance(call, ast.Call) and call.args and scopes.dotted_name(call.func) in LOOKUPS
        )

    def is_local(self, statement: ast.stmt) -> bool:
        return statement in self._local

    def skips(self, definition: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> bool:
        is_marked = any(self._is_probe(decorator) for decorator in definition.decorator_list)
        return is_marked or (definition.name[0] == "_" and definition.name in self._fallbacks)

    @cached_property
    def _fallbacks(self) -> set[str]:
        """The private names that only guarded code reads."""

        def read(node: ast.AST) -> list[str]:
            return [word for word in _words(node) if word[0] == "_" and word[-1] != "_"]

        nodes = scopes.walk(self._tree)
        tests = [n for n in nodes if isinstance(n, ast.If | ast.IfExp) and self._is_probe(n.test)]
        guarded = Counter(word for node in tests for word in read(node))
        everywhere = Counter(read(self._tree) if guarded else ())
        return {word for word, count in guarded.items() if count >= everywhere[word]}

    def unguarded(self, body: list[ast.stmt]) -> Iterator[ast.stmt]:
        """A block's statements, up to a guard that may leave it."""
        for statement in body:
            yield statement
            if (
                isinstance(statement, ast.If | ast.Try)
                and any(arm and _leaves(arm[-1]) for arm in (statement.body, statement.orelse))
                and self._is_guard(statement)
            ):
                return

    def _is_guard(self, node: ast.If | ast.IfExp | ast.Try) -> bool:
        if isinstance(node, ast.Try):
            return _is_attempt(node)
        return self._is_probe(node.test) and not PYTHON_VERSION.search(ast.unparse(node.test))

    def parts(self, node: ast.AST) -> Iterator[ast.AST | list[ast.stmt]]:
        """The node's children that no guard covers. A block comes as one list."""
        if isinstance(node, ast.If) and asks_for_a_type_checker(node.test):
            yield node.orelse
        elif isinstance(node, ast.If | ast.IfExp) and self._is_probe(node.test):
            yield node.test
        elif isinstance(node, ast.If) and _is_feature_test(node.test):
            yield from (node.test, node.body)
        elif isinstance(node, ast.BoolOp):
            for value in node.values:
                yield value
                if self._is_probe(value):
                    return
        elif isinstance(node, ast.Try) and _is_attempt(node):
            yield node.finalbody
        elif not (isinstance(node, ast.With) and _expects_an_error(node)):
            for _, field in ast.iter_fields(node):
                if isinstance(field, list) and field and isinstance(field[0], ast.stmt):
                    yield field
                else:
                    children = field if isinstance(field, list) else [field]
                    yield from (child for child in children if isinstance(child, ast.AST))


def _flags_set_in(block: ast.If | ast.Try) -> Iterator[str]:
    """Booleans, and a part of JAX that is `None` where it cannot be imported."""
    of_jax = {
        name
        for statement in block.body
        if "jax" in ast.unparse(statement)
        and type(getattr(statement, "value", None)) is not ast.Call
        for name in scopes.bound_names(statement)
    }
    for statement in scopes.statements([block]):
        value = statement.value if isinstance(statement, ast.Assign) else None
        if isinstance(value, ast.Constant):
            is_boolean = type(value.value) is bool
            yield from (n for n in scopes.bound_names(statement) if is_boolean or n in of_jax)


def _tries_a_part_of_jax(attempt: ast.Try) -> bool:
    """Whether JAX is there at all, or another library, tells no versions apart."""
    written = [ast.unparse(statement) for statement in attempt.body]
    imports = [text for text in written if text.startswith(("import ", "from "))]
    is_about_jax = not imports or any("jax" in text or "flax" in text for text in written)
    return is_about_jax and not any(map(JAX_ITSELF.match, imports))


def _is_feature_test(test: ast.expr) -> bool:
    """What an object lacks may tell an older JAX, so the other arm is for that one."""
    return isinstance(test, ast.Call) and scopes.dotted_name(test.func) == "hasattr"


def _leaves(statement: ast.stmt) -> bool:
    is_skip = isinstance(statement, ast.Expr) and any("skip" in w for w in _words(statement))
    return is_skip or isinstance(statement, EXITS)


def _is_attempt(statement: ast.Try) -> bool:
    for handler in statement.handlers:
        last = handler.body[-1]
        fails = isinstance(last, ast.Raise) and "skip" not in ast.unparse(last).lower()
        if fails and isinstance(statement.body[0], IMPORTS):
            continue  # It only words the failure of an import anew.
        caught = list(_words(handler.type)) if handler.type else ["Exception"]
        if any(word.endswith(EXPECTED) for word in caught):
            return True
        # Noting that it has worked is no further attempt.
        tried = [s for s in statement.body if type(getattr(s, "value", None)) is not ast.Constant]
        if {"Exception", "BaseException"} & set(caught) and len(tried) <= MAX_ATTEMPT:
            return True
    return False


def _expects_an_error(statement: ast.With) -> bool:
    words = (word for item in statement.items for word in _words(item.context_expr))
    return any(word.startswith(EXPECTING) for word in words)
