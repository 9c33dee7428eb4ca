"""What a function's text and the outline of its statements show, without evaluating it."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from jaxlint.domain.objects import Function
from jaxlint.engine import budgets
from jaxlint.models import tables
from jaxlint.patterns import regex
from jaxlint.syntax import scopes, spellings

T = TypeVar("T")

ARRAYS = ("jnp.", "lax.", "xp.", "jax.numpy", "jax.nn", "jax.scipy", "jax.random", "jax.ops")
UPDATES = (".at[", "replace(", "tree_at", "apply_updates", "apply_gradients")
TRACING = ("jit", "vmap(", "scan(", "_loop(", "lax.cond(", "lax.map(")
EFFECTS = (
    *("print(", ".write(", "logging.", "logger.", "time.", "time(", "time_ns(", "global "),
    *("next(", "random.", "rng.", ".normal(", ".uniform(", "monotonic(", "perf_counter("),
)
OVERWRITES = (" out=", ",out=", "(out=", ".fill(", ".fill_diagonal(")
STORES = ("] =", "]=", "+=", "-=", "*=", "/=")
STORING = {ast.Assign, ast.Delete, *scopes.ASSIGNING}
DRAWS = ("random.", "PRNG", "Rngs(", "_rng(", "rng_key(")
KERNEL_WORDS = ("_ref[", "_ref.at[", ".when(", ".program_id(", "pl.ds(")
FORMULA_WORDS = ("/", "**", "log", "sqrt", "square", "norm", "exp")
STREAMS = (".apply(", ".init(", "rngs()")
WORD = regex(r"\w+")
COMMENT = regex(r"#.*")
KEY = regex(r"(?:rng(?!s)|key(?:s(?!\())?|seed)(?![a-z])\w*")
HELD_KEY = regex(r"\.(?:\w*_)?(?:p?rng_?|key)\b|\[[\"']\w*(?:rng|key)[\"']\]")
SPENT = regex(r"(?:random|\bjr|\bj?rand|\bj?rnd)\.(\w+)\(\s*(?:key=)?(\w+)\s*[,)]")
FIRST_OPERAND = regex(r"np\.(\w+)\(\s*(\[|\w+(?=[,)]))")
SUCCESSOR_PREFIXES = ("new_", "next_", "updated_")
SUCCESSOR = regex(rf"[ (,]((?:{'|'.join(SUCCESSOR_PREFIXES)})\w+)(?=[\w, ()]*{spellings.IS_SET})")
MAX_SUCCESSORS = 64  # Each costs a pass over the function.
STORED = regex(r"self\.(\w+)\s*(?::[^=\n]*|[-+*/|])?=(?!=)")
OTHER_ARRAYS = regex(r"\b(o?np|(?<!jax\.)numpy|torch|tf|cp|xp|pd)\.")
WRAPPER = regex(r"jit|map$|grad|partial|remat|checkpoint|wraps|optax\.|custom_|jac|transform")


class lazy(Generic[T]):
    """`functools.cached_property`, which takes a lock on Python 3.11."""

    def __init__(self, compute: "Callable[[Traits], T]") -> None:
        self._compute = compute

    def __get__(self, traits: "Traits", owner: type) -> T:
        value = traits.__dict__[self._compute.__name__] = self._compute(traits)
        return value


class Traits:
    """They depend on the function alone, so every file's check shares them."""

    def __init__(self, function: Function) -> None:
        self.source = function.closure.source
        node, lines = function.node, self.source.lines
        self.body = node.body if isinstance(node.body, list) else []
        self._node, self._lines, self._file = node, lines, self.source.text
        rows = lines[node.lineno - 1 : node.end_lineno]
        if len(self.body) > 1 and _is_docstring(first := self.body[0]):
            end = min(self.body[1].lineno - 1, first.end_lineno or 0) + 1 - node.lineno
            del rows[max(first.lineno - node.lineno, 1) : end]
        text = "\n".join(rows).lstrip()
        self.code = spellings.respelt(COMMENT.sub("", text) if "#" in text else text, self.source)
        self.is_generator = "yield" in text and scopes.is_generator(node)
        self.is_placeholder = scopes.is_placeholder(node, is_method=bool(function.class_scope))

    def has(self, words: tuple[str, ...]) -> bool:
        code = self.code
        for word in words:  # noqa: SIM110 - `any` costs more than the search of a short text.
            if word in code:
                return True
        return False

    def names(self, words: tuple[str, ...]) -> bool:
        """As `has`, for whole words."""
        found = {word for word in words if word in self.code}
        return bool(found) and not found.isdisjoint(WORD.findall(self.code))

    def names_below(self, statement: ast.stmt, name: str) -> bool:
        """Whether this word stands in the function on a row after the statement."""
        rows = self._lines[statement.end_lineno : self.body[-1].end_lineno]
        return any(name in WORD.findall(row) for row in reversed(rows) if name in row)

    @lazy
    def statements(self) -> list[ast.stmt]:
        return scopes.all_statements(self._node)

    @lazy
    def parameters(self) -> set[str]:
        given = self._node.args
        return {part.arg for part in (*given.posonlyargs, *given.args, *given.kwonlyargs)}

    @lazy
    def is_long_kernel(self) -> bool:
        if not _names_pallas(self._file) or "pallas_call" in self.code:
            return False
        return self.has(KERNEL_WORDS) and len(self.statements) > budgets.KERNEL_STATEMENTS

    @lazy
    def names_a_transform(self) -> bool:
        return self.has(TRACING)

    @lazy
    def stored(self) -> list[str]:
        return STORED.findall(self.code)

    @lazy
    def draws(self) -> bool:
        is_streamed = "rngs" in self.code and self.has(STREAMS)
        return is_streamed or self.has(DRAWS) or self.has(_names_of_random(self._file))

    @lazy
    def spends_an_argument(self) -> bool:
        """Whether it splits a parameter, or draws from it, whatever its other arguments."""
        simple = (s for s in self.body if isinstance(s, (ast.Assign, ast.Return)))
        rows = (row for s in simple for row in self._lines[s.lineno - 1 : s.end_lineno])
        return self.draws and any(
            name in self.parameters and (function == "split" or function in tables.SAMPLERS)
            for function, name in SPENT.findall(spellings.respelt("".join(rows), self.source))
        )

    @lazy
    def key_mentions(self) -> int:
        """How often the most frequent name of a key stands in it."""
        code = self.code
        if "rng" not in code and "key" not in code and "seed" not in code:
            return 0
        names = Counter(KEY.findall(code))
        # Attention has keys too, and so has a dict.
        is_other = self.has(("query", ".items()", "sorted(", ".keys()", ".get("))
        is_other &= ".sample(" not in code
        return max((n for name, n in names.items() if not (is_other and "key" in name)), default=0)

    @lazy
    def may_spend(self) -> bool:
        return self.draws or self.key_mentions > 1 or self.holds_a_key

    @lazy
    def may_spend_twice(self) -> bool:
        least = 2 if self.has(("for ", "while ", "lambda", " def ")) else 3
        return self.draws or self.key_mentions >= least or self.holds_a_key

    @lazy
    def holds_a_key(self) -> bool:
        return self.key_mentions > 0 and bool(HELD_KEY.search(self.code))

    @lazy
    def computes_with_jax_alone(self) -> bool:
        return "jnp." in self.code and not OTHER_ARRAYS.search(self.code)

    @lazy
    def names_an_update(self) -> bool:
        return self.has(UPDATES)

    @lazy
    def makes_an_update(self) -> bool:
        return self.names_an_update and len(self.statements) < 8

    @lazy
    def is_a_getter(self) -> bool:
        """It gives one expression, whether or not a variable names that first."""
        if len(self.body) > 3:
            return False
        result = scopes.sole_result(self._node)
        first = next((s for s in self.body if not _is_docstring(s)), None)
        return result is not None and getattr(first, "value", None) is result

    @lazy
    def is_a_check(self) -> bool:
        return self.has(("raise ", "assert ")) and len(self.statements) < 12

    @lazy
    def is_arithmetic(self) -> bool:
        """Whether it is a short formula, in which a caller's `where` may hide a singular point."""
        return len(self.statements) < 12 and self.has(FORMULA_WORDS)

    @lazy
    def defines_a_callable(self) -> bool:
        return self.has((" def ", "lambda", "jit", "map", "grad", "partial", "optax.", "remat"))

    @lazy
    def makes_a_callable(self) -> bool:
        """Whether it may return or store a closure, a transformed function or an optimizer."""
        if not self.defines_a_callable:
            return False
        names = {s.name for s in self.statements if isinstance(s, scopes.DEFINITIONS)}
        for statement in self.statements if self.body else ():
            value = getattr(statement, "value", None)
            if value and any(_is_callable(part, names) for part in _with_parts(value)):
                targets = scopes.targets(statement)
                if type(statement) is ast.Return or any(type(t) is not ast.Name for t in targets):
                    return True
                names.update(scopes.bound_names(statement))
        return not self.body

    @lazy
    def changes_an_argument(self) -> bool:
        """Whether it treats a parameter as NumPy would let it, and JAX does not."""
        if self.has((*OVERWRITES, ".sort(", "shuffle(")):
            return True
        changed = map(scopes.root_name, self.changed if self.has(STORES) else ())
        return any(root and root.id in self.parameters and root.id != "self" for root in changed)

    @lazy
    def changed(self) -> list[ast.expr]:
        """What its statements change in place."""
        written = [s for s in self.statements if type(s) in STORING]
        return [target for statement in written for target in changed_in_place(statement)]

    @lazy
    def unread_successors(self) -> list[str]:
        """Names such as `new_state` that stand in it once. Keys have rules of their own."""
        found = (
            SUCCESSOR.findall(self.code)[:MAX_SUCCESSORS] if self.has(SUCCESSOR_PREFIXES) else []
        )
        return [name for name in found if self.code.count(name) == 1 and not KEY.search(name)]

    @lazy
    def stored_into(self) -> set[str]:
        """The variables whose items it sets."""
        changed = self.changed if self.has(STORES) else ()
        items = (target for target in changed if type(target) is ast.Subscript)
        return {item.value.id for item in items if type(item.value) is ast.Name}

    @lazy
    def acts_under_trace(self) -> bool:
        """Whether it makes a tracer or has an effect, even if it is given none."""
        if self.has(ARRAYS) or self.has(EFFECTS):
            return True
        if ".append(" not in self.code:
            return False
        own = {name for statement in self.statements for name in scopes.bound_names(statement)}
        return not own.issuperset(re.findall(r"([\w.\]]*)\.append\(", self.code))


def traits_of(function: Function) -> Traits:
    known = function.node.__dict__  # Kept on the node, to live exactly as long as its tree.
    traits: Traits | None = known.get("traits")
    if traits is None:
        traits = known["traits"] = Traits(function)
    return traits


def changed_in_place(statement: ast.stmt) -> list[ast.expr]:
    """The targets of `x[i] = v`, `del x[i]` and `x += v`, where `x` may be an array."""
    if type(statement) is ast.AugAssign and type(statement.target) is ast.Name:
        return [statement.target]
    targets = statement.targets if type(statement) is ast.Delete else scopes.targets(statement)
    if len(targets) == 1 and type(targets[0]) is ast.Name:  # As in most statements.
        return []
    return [t for t in targets if type(t) is ast.Subscript and not _is_text(t.slice)]


@lru_cache(maxsize=64)
def _names_pallas(file: str) -> bool:
    return "pallas" in file


@lru_cache(maxsize=64)
def _names_of_random(file: str) -> tuple[str, ...]:
    """What a file calls `jax.random`, and the functions that it imports from there."""
    if "random" not in file:
        return ()
    modules = [f"{alias}." for alias in re.findall(r"random as (\w+)", file)]
    imported = " ".join(re.findall(r"from jax\.random import (\([^)]*|.*)", file))
    return (*modules, *(f"{name}(" for name in WORD.findall(imported)))


def _is_docstring(statement: ast.stmt) -> bool:
    return type(statement) is ast.Expr and _is_text(statement.value)


def _is_text(node: ast.expr) -> bool:
    return type(node) is ast.JoinedStr or (type(node) is ast.Constant and type(node.value) is str)


def _with_parts(value: ast.expr) -> Iterator[ast.expr]:
    """The value, and what it may hold: items, alternatives and a constructor's arguments."""
    yield value
    if isinstance(value, (ast.Tuple, ast.List)):
        yield from value.elts
    elif isinstance(value, ast.Dict):
        yield from value.values
    elif isinstance(value, ast.IfExp):
        yield from (value.body, value.orelse)
    elif isinstance(value, ast.Call):
        name = scopes.dotted_name(value.func).rpartition(".")[2]
        if name[:1].isupper() or name in ("cls", "create", "dict"):
            yield from scopes.arguments(value)


def is_a_wrapper(callee: str) -> bool:
    """Whether its name says that it makes a function or an optimizer, and no new weights."""
    return bool(WRAPPER.search(callee)) and "tree" not in callee and "update" not in callee


def _is_callable(node: ast.expr, names: set[str]) -> bool:
    if type(node) is ast.Call:
        name = scopes.dotted_name(node.func)
        return is_a_wrapper(name) and name not in names
    return type(node) is ast.Lambda or (type(node) is ast.Name and node.id in names)
