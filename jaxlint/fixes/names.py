"""What a name means at a place, and how to write a library's name there."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count

from jaxlint.diagnostic import Position
from jaxlint.fixes.document import Change, Document
from jaxlint.syntax.scopes import DEFINITIONS, FunctionNode, dotted_name

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
USUAL_NAMES = {"jax.numpy": "jnp", "numpy": "np", "functools.partial": "partial"}
STANDARD = "the standard library"
# `import jax` does not load these. The first alternative names modules, the second their members.
LOADED_APART = re.compile(
    r"jax\.(example_libraries\.\w+|experimental\.(pallas\.triton|\w+)|extend\.\w+)$"
    r"|jax\.(example_libraries|experimental|extend|flatten_util)\b.*(?=\.)"
)


class Names:
    """The bindings of every scope in a document."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._bindings: dict[tuple[ast.AST, str], list[ast.AST]] = defaultdict(list)
        self._declared: dict[tuple[ast.AST, str], ast.AST] = {}
        self._mentioned: dict[ast.AST, set[str]] = {}  # With the new names of the fixes so far.
        self._first_free: dict[tuple[ast.AST, str], int] = {}
        for node in document.parents:
            if isinstance(node, ast.Global | ast.Nonlocal):
                self._declared |= {(self.scope(node), name): node for name in node.names}
        # Outer nodes come first, so a `nonlocal` name's own scope is known by the time.
        for node in sorted(filter(bound_name, document.parents), key=self._depth):
            name, scope = bound_name(node), self.scope(node)
            owner = self.owner(name, node) if (scope, name) in self._declared else scope
            self._bindings[owner, name].append(node)
        self._aliases = {k: v for k, v in self._bindings.items() if isinstance(v[0], ast.alias)}

    def _depth(self, node: ast.AST) -> int:
        return sum(1 for _ in self.scopes(node))

    def scopes(self, node: ast.AST) -> Iterator[ast.AST]:
        """The scopes around the node, innermost first. Decorators and defaults lie outside."""
        parent = self.document.parents.get(node)
        is_walrus = isinstance(parent, ast.NamedExpr) and parent.target is node
        below, inner = node, node
        for outer in self.document.around(node):
            if isinstance(outer, COMPREHENSIONS):
                is_inside = below is not outer.generators[0].iter and not is_walrus
            elif isinstance(outer, ast.Lambda):
                is_inside = inner is outer.body or (below is node and isinstance(node, ast.arg))
            elif isinstance(outer, DEFINITIONS):
                is_inside = isinstance(inner, ast.stmt) or (
                    below is node and isinstance(node, ast.arg)
                )
            else:
                is_inside = isinstance(outer, ast.Module)
            if is_inside:
                yield outer
            below, inner = inner, outer

    def scope(self, node: ast.AST) -> ast.AST:
        return next(self.scopes(node))

    def owner(self, name: str, at: ast.AST) -> ast.AST:
        """The scope whose variable `name` is, seen from `at`."""
        for depth, scope in enumerate(self.scopes(at)):
            declaration = self._declared.get((scope, name))
            if isinstance(declaration, ast.Global):
                break
            is_visible = not depth or not isinstance(scope, ast.ClassDef)
            if is_visible and not declaration and self._bindings.get((scope, name)):
                return scope
        return self.document.tree

    def bindings(self, name: str, at: ast.AST) -> list[ast.AST]:
        return self._bindings.get((self.owner(name, at), name), [])

    def is_local(self, name: str, at: ast.AST) -> bool:
        return self.owner(name, at) is self.scope(at)

    def is_declared(self, name: str, at: ast.AST) -> bool:
        """By `global` or `nonlocal`."""
        return (self.scope(at), name) in self._declared

    def values(self, name: ast.Name) -> list[ast.expr | None]:
        """What each binding of the name assigns; None where that is not written out."""
        found: list[ast.expr | None] = []
        for binding in self.bindings(name.id, name):
            parent = self.document.parents[binding]
            match parent, self.document.parents.get(parent):
                case ast.Assign() | ast.AnnAssign() | ast.NamedExpr() as assignment, _:
                    found.append(assignment.value)
                case ast.Tuple(elts=names), ast.Assign(value=ast.Tuple(elts=items)):
                    found.append(
                        dict[ast.AST, ast.expr](zip(names, items, strict=False)).get(binding)
                    )
                case _:
                    found.append(None)
        return found or [None]

    def function(self, node: ast.AST) -> FunctionNode | None:
        return next((s for s in self.scopes(node) if isinstance(s, FunctionNode)), None)

    def resolve(self, node: ast.AST) -> str:
        """The dotted name of what is imported or built in; otherwise the empty string."""
        root, dot, rest = dotted_name(node).partition(".")
        meanings = {self._imported(binding) for binding in self.bindings(root, node)}
        meaning = meanings.pop() if len(meanings) == 1 else "" if meanings else f"builtins.{root}"
        return meaning + dot + rest if root and meaning else ""

    def _imported(self, binding: ast.AST) -> str:
        statement = self.document.parents[binding]
        if not isinstance(binding, ast.alias):
            return ""
        if isinstance(statement, ast.ImportFrom):
            return f"{'.' * statement.level}{statement.module or ''}.{binding.name}"
        return binding.name if binding.asname else binding.name.partition(".")[0]

    def fresh(self, stem: str, at: ast.AST, taken: Collection[str] = ()) -> str:
        """A name that nothing around `at` mentions, and no other fix brings there."""
        region = self._region(at)
        words, number = self._words(region), self._first_free.get((region, stem), 1)
        while _numbered(stem, number) in words:
            number += 1
        self._first_free[region, stem] = number
        names = (_numbered(stem, n) for n in count(number))
        return next(name for name in names if name not in taken and name not in words)

    def promise(self, names: Collection[str], at: ast.AST) -> None:
        self._words(self._region(at)).update(names)

    def _words(self, region: ast.AST) -> set[str]:
        if region not in self._mentioned:
            document = self.document
            text = document.code(region) if isinstance(region, ast.stmt) else document.text
            self._mentioned[region] = set(re.findall(r"\w+", text))
        return self._mentioned[region]

    def _region(self, at: ast.AST) -> ast.AST:
        functions = [scope for scope in self.scopes(at) if isinstance(scope, ast.FunctionDef)]
        return functions[-1] if functions else self.document.tree

    def spell(self, dotted: str, at: ast.AST, floor: int) -> tuple[str, list[Change]]:
        """How to write `dotted` at a node, and the import to add, at or below the row `floor`."""
        if dotted.startswith("builtins.") and not self.bindings(name := dotted[9:], at):
            return name, []
        apart = LOADED_APART.match(dotted)
        module = apart[0] if apart else dotted.partition(".")[0]
        usual = next((full for full in USUAL_NAMES if _starts(dotted, full)), "")
        known = [
            (meaning, name)
            for name, meaning, loads in self._imports(at)
            if _starts(dotted, meaning) and _starts(loads, module)
        ]
        meaning, name = max(known, key=lambda found: len(found[0]), default=("", ""))
        is_clumsy = not meaning or (usual == "jax.numpy" and meaning == "jax")
        if usual and is_clumsy and self._is_free(USUAL_NAMES[usual], usual, at):
            meaning, name = usual, USUAL_NAMES[usual]
            is_function = usual == "functools.partial"
            line = "from functools import partial" if is_function else f"import {usual} as {name}"
        elif meaning:
            return name + dotted.removeprefix(meaning), []
        elif self._is_free(root := dotted.partition(".")[0], root, at):
            meaning, name, line = root, root, f"import {module}"
        else:
            meaning, name = module, self.fresh(module.rpartition(".")[2] + "_", self.document.tree)
            line = f"import {module} as {name}"
        return name + dotted.removeprefix(meaning), [self._add_import(line, at, floor)]

    def _is_free(self, name: str, meaning: str, at: ast.AST) -> bool:
        """Whether a new import of `name` at the top would reach `at`, and disturb nothing."""
        is_global = self.owner(name, at) is self.document.tree
        return is_global and all(self._imported(b) == meaning for b in self.bindings(name, at))

    def _imports(self, at: ast.AST) -> Iterator[tuple[str, str, str]]:
        """Each import that has surely run at `at`: its name, its meaning and what it loads."""
        document, scopes = self.document, set(self.scopes(at))
        for (scope, name), bindings in self._aliases.items():
            if scope not in scopes:
                continue
            meanings = {self._imported(binding) for binding in bindings}
            if len(meanings) > 1 or self.owner(name, at) is not scope:
                continue
            for alias in (binding for binding in bindings if isinstance(binding, ast.alias)):
                statement = document.statement(alias)
                if document.is_followed_by(statement, at):
                    is_from = isinstance(statement, ast.ImportFrom)
                    meaning = self._imported(alias)
                    yield name, meaning, meaning if is_from else alias.name

    def _add_import(self, line: str, at: ast.AST, floor: int) -> Change:
        """After the last import above the place, as set-up such as `os.environ` may precede it."""
        document = self.document
        body = [statement for statement in document.tree.body if statement.lineno >= floor]
        above = body[: body.index(document.top_statement(at))]
        imports = [
            statement
            for statement, following in zip(above, body[1:], strict=False)
            if isinstance(statement, ast.Import | ast.ImportFrom)
            and following.lineno > (statement.end_lineno or 0)
        ]
        package = _package(line)
        kin = [other for other in imports if _package(document.code(other)) == package]
        if package == STANDARD and imports and not kin:
            return document.insert_before(imports[0], f"{line}\n")
        plain = [other for other in kin if isinstance(other, ast.Import)]
        anchor = (plain if line.startswith("import") and plain else kin or imports)[-1:]
        if anchor:
            start = document.offset(Position((anchor[0].end_lineno or 0) + 1, 1))
            return Change(start, start, f"{document.indentation(anchor[0].lineno)}{line}\n")
        has_docstring = floor == 1 and above and ast.get_docstring(document.tree) is not None
        return document.insert_before(body[1] if has_docstring else body[0], line)


def _numbered(stem: str, number: int) -> str:
    return f"{stem}_{number}" if number > 1 else stem


def _package(statement: str) -> str:
    """What an import is sorted with."""
    name = re.findall(r"\w+", statement)[1]
    return STANDARD if name in sys.stdlib_module_names else name


def _starts(dotted: str, prefix: str) -> bool:
    return f"{dotted}.".startswith(f"{prefix}.")


def bound_name(node: ast.AST) -> str:
    """The variable that the node binds or deletes, if any."""
    match node:
        case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.arg(arg=name):
            return name
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return node.name
        case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
            return node.name or ""
        case ast.MatchMapping():
            return node.rest or ""
    return ""
