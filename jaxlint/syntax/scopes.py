"""Which names a block binds, and where it reads them."""

import ast
from collections.abc import Iterable
from functools import cache

from jaxlint.patterns import regex
from jaxlint.per_node import per_node

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
CONSTRUCTORS = ("__init__", "__post_init__")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
CLAUSES: tuple[type, ...] = (ast.ExceptHandler, ast.match_case)  # Blocks, but no statements.
# The blocks of each kind of compound statement, the last first.
BLOCKS: dict[type, tuple[str, ...]] = {
    **dict.fromkeys((*DEFINITIONS, ast.With, ast.AsyncWith), ("body",)),
    **dict.fromkeys(CLAUSES, ("body",)),
    **dict.fromkeys((ast.If, ast.For, ast.AsyncFor, ast.While), ("orelse", "body")),
    **dict.fromkeys((ast.Try, ast.TryStar), ("finalbody", "orelse", "handlers", "body")),
    ast.Match: ("cases",),
}
ASSIGNING = {ast.AugAssign, ast.AnnAssign, ast.For, ast.AsyncFor, ast.With, ast.AsyncWith}
DECLARES_GLOBAL = regex(r"global[ \t]+(?:\w+[ \t]*(?:[\n,;#\\]|$)|\\)")  # And not in prose.
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
ON_ARRAYS = ("where", "logical_and", "logical_or", "logical_not", "select")
ARITHMETIC = (ast.Sub, ast.Mult, ast.Div, ast.Pow)


def statements(body: list[ast.stmt], *, nested: bool = False) -> list[ast.stmt]:
    """A block's statements in source order, entering definitions only if `nested`."""
    found, stack = [], body[::-1]
    while stack:
        node = stack.pop()
        if (kind := type(node)) not in BLOCKS:
            found.append(node)
            continue
        if kind not in CLAUSES:
            found.append(node)
        for block in BLOCKS[kind] if nested or kind not in DEFINITIONS else ():
            stack += getattr(node, block)[::-1]
    return found


def in_loop(node: ast.AST) -> list[ast.stmt]:
    """The statements that a `for` or a `while` repeats. Any other node has none."""
    return statements(node.body) if isinstance(node, (ast.For, ast.While)) else []


@per_node
def calls_in(top: ast.AST) -> list[ast.Call]:
    return [node for node in walk(top) if type(node) is ast.Call]


@per_node
def parents_in(top: ast.AST) -> dict[ast.AST, ast.AST]:
    return {child: node for node in walk(top) for child in _children(node)}


def walk(top: ast.AST) -> list[ast.AST]:
    """As `ast.walk`, but faster, and without the nodes that say `Load` or `Store`."""
    found = [top]
    for node in found:
        if type(node) is not ast.Name and type(node) is not ast.Constant:
            found += _children(node)
    return found


def _children(node: ast.AST) -> list[ast.AST]:
    found = []
    for name in _child_fields(node._fields):
        child = getattr(node, name, None)
        if type(child) is list:
            for item in child:
                if isinstance(item, ast.AST):
                    found.append(item)
        elif child is not None and isinstance(child, ast.AST):
            found.append(child)
    return found


@cache
def _child_fields(fields: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in fields if name not in ("ctx", "id", "attr", "arg", "kind"))


def targets(statement: ast.stmt) -> list[ast.expr]:
    """What a statement assigns to, in order, with tuples taken apart."""
    pending: list[ast.expr]
    if type(statement) is ast.Assign:
        pending = statement.targets[:]
        if len(pending) == 1 and type(pending[0]) not in (ast.Tuple, ast.List):
            return pending
    elif type(statement) not in ASSIGNING:
        return []
    elif isinstance(statement, (ast.AugAssign, ast.For, ast.AsyncFor)) or (
        isinstance(statement, ast.AnnAssign) and statement.value
    ):
        pending = [statement.target]
    elif isinstance(statement, (ast.With, ast.AsyncWith)):
        pending = [item.optional_vars for item in statement.items if item.optional_vars]
    else:
        return []
    found = []
    while pending:
        target = pending.pop()
        if isinstance(target, (ast.Tuple, ast.List)):
            pending += target.elts
        elif isinstance(target, ast.Starred):
            pending.append(target.value)
        else:
            found.append(target)
    return found[::-1]


def bound_names(statement: ast.stmt) -> list[str]:
    if type(statement) is ast.Assign and len(statement.targets) == 1:  # The usual case.
        if type(only := statement.targets[0]) is ast.Name:
            return [only.id]
    elif isinstance(statement, DEFINITIONS):
        return [statement.name]
    elif isinstance(statement, (ast.Import, ast.ImportFrom)):
        return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
    return [target.id for target in targets(statement) if isinstance(target, ast.Name)]


def last_name(node: ast.AST) -> str:
    """The `c` of `a.b.c`, `f().c` or `c`."""
    if type(node) is ast.Name:
        return node.id
    return node.attr if type(node) is ast.Attribute else ""


def declared_type(parameter: ast.arg) -> str:
    """Its annotation's text. `Any` says no more than none."""
    written = ast.unparse(parameter.annotation) if parameter.annotation else ""
    return "" if written.rpartition(".")[2] == "Any" else written


def argument(call: ast.Call, position: int, name: str) -> ast.expr | None:
    by_name = (keyword.value for keyword in call.keywords if keyword.arg == name)
    return call.args[position] if position < len(call.args) else next(by_name, None)


def dotted_name(node: ast.AST) -> str:
    """`a.b.c` for that expression, and the empty string for any other kind."""
    tail = ""
    while type(node) is ast.Attribute:
        tail = f".{node.attr}{tail}"
        node = node.value
    return node.id + tail if type(node) is ast.Name else ""


def arguments(call: ast.Call) -> list[ast.expr]:
    """By position, then by keyword."""
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def root_name(node: ast.expr) -> ast.Name | None:
    """The `a` of `a.b[c].d`."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node if isinstance(node, ast.Name) else None


def completes(statement: ast.stmt, name: str, helpers: set[str]) -> bool:
    """Whether the statement stores into `name` or registers it, directly or through a helper."""
    if isinstance(statement, DEFINITIONS):
        heads = [getattr(decorator, "func", decorator) for decorator in statement.decorator_list]
        return any(dotted_name(head) in helpers for head in heads)
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        callee, args = dotted_name(statement.value.func), statement.value.args
        registers = "register_" in callee and bool(args) and dotted_name(args[0]) == name
        return registers or callee in helpers or callee in (f"{name}.update", f"{name}.append")
    parts = (t for t in targets(statement) if isinstance(t, (ast.Subscript, ast.Attribute)))
    return any(dotted_name(part.value) == name for part in parts)


def hands_over(statement: ast.stmt, name: str) -> bool:
    """Whether the statement gives `name` to a call, alone or as one of the items of its loop."""
    if isinstance(statement, ast.For):
        return name in map(dotted_name, getattr(statement.iter, "elts", ()))
    call = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(call, ast.Call) and name in map(dotted_name, call.args)


def reads(scope: ast.AST, name: str) -> list[ast.Name]:
    return _reads_by_name(scope).get(name, [])


@per_node
def _reads_by_name(scope: ast.AST) -> dict[str, list[ast.Name]]:
    index: dict[str, list[ast.Name]] = {}
    for node in walk(scope):
        if type(node) is ast.Name and type(node.ctx) is ast.Load:
            index.setdefault(node.id, []).append(node)
    return index


def declared_global(tree: ast.Module, text: str) -> set[str]:
    """The names that some function assigns through `global`."""
    found = statements(tree.body if DECLARES_GLOBAL.search(text) else [], nested=True)
    return {name for s in found if type(s) is ast.Global for name in s.names}


def encloses(outer: ast.stmt | ast.expr, inner: ast.stmt | ast.expr) -> bool:
    return _start(outer) <= _start(inner) and _end(inner) <= _end(outer)


def is_used_as_number(function: FunctionNode, name: str) -> bool:
    """Whether every read of `name` tests its truth or computes with it, as with no container."""
    return _used_as_numbers(function).issuperset(reads(function, name))


@per_node
def _used_as_numbers(function: FunctionNode) -> set[ast.expr]:
    uses: list[ast.expr] = []
    for node in walk(function):
        if type(node) is ast.Call and last_name(node.func) in ON_ARRAYS:
            uses += node.args
        elif isinstance(node, (ast.If, ast.IfExp, ast.While, ast.Assert)):
            uses += [node.test, *(node.test.values if isinstance(node.test, ast.BoolOp) else ())]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, (ast.Not, ast.USub)):
            uses.append(node.operand)
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ARITHMETIC):
            uses += [node.left, node.right]
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ORDERINGS):
            uses += [node.left, node.comparators[0]]
    return set(uses)


def stored_attributes(methods: Iterable[FunctionNode]) -> set[str]:
    """The attribute names that these definitions assign to, on any object."""
    return {target.attr for method in methods for _, target in attribute_stores(method)}


@per_node
def attribute_stores(method: FunctionNode) -> list[tuple[ast.stmt, ast.Attribute]]:
    own = all_statements(method)
    return [(s, target) for s in own for target in targets(s) if type(target) is ast.Attribute]


def stored_after_call(function: FunctionNode, method: str) -> set[str]:
    """The attribute names that `function` assigns to, once it has called `self.method`."""
    calls = _first_calls_on_self(function)
    if method not in calls:
        return set()
    later = (s for s in own_statements(function) if s.lineno >= calls[method])
    return {t.attr for s in later for t in targets(s) if isinstance(t, ast.Attribute)}


@per_node
def _first_calls_on_self(function: FunctionNode) -> dict[str, int]:
    rows = {}
    for statement in reversed(own_statements(function)):
        callee = getattr(getattr(statement, "value", None), "func", None)
        if type(callee) is ast.Attribute and dotted_name(callee.value) == "self":
            rows[callee.attr] = statement.lineno
    return rows


@per_node
def own_statements(scope: FunctionNode | ast.Module) -> list[ast.stmt]:
    return statements(scope.body) if isinstance(scope.body, list) else []


@per_node
def all_statements(function: FunctionNode) -> list[ast.stmt]:
    """Those of nested definitions too."""
    return statements(function.body, nested=True) if isinstance(function.body, list) else []


@per_node
def assigned_values(function: FunctionNode) -> dict[str, list[ast.expr]]:
    """The right sides of the plain assignments that bind each variable."""
    found: dict[str, list[ast.expr]] = {}
    for statement in own_statements(function):
        if type(statement) is ast.Assign:
            for name in bound_names(statement):
                found.setdefault(name, []).append(statement.value)
    return found


def sole_result(function: FunctionNode) -> ast.expr | None:
    """As `last_result`, if there is no other."""
    is_sole = sum(type(statement) is ast.Return for statement in own_statements(function)) < 2
    return last_result(function) if is_sole else None


def last_result(function: FunctionNode) -> ast.expr | None:
    """What its last `return` gives, through a variable that is only there to name it."""
    if isinstance(function, ast.Lambda):
        return function.body
    results = (s.value for s in reversed(own_statements(function)) if type(s) is ast.Return)
    result = next(results, None)
    return result and named_by(result, function)


def named_by(node: ast.expr, function: FunctionNode) -> ast.expr:
    """The value of a variable that one statement binds alone. Anything else stands for itself."""
    found = _bindings(function).get(node.id, []) if type(node) is ast.Name else []
    if len(found) != 1 or type(binding := found[0]) is not ast.Assign:
        return node
    is_whole = type(binding.targets[0]) is ast.Name and binding.lineno <= node.lineno
    return binding.value if is_whole else node


def is_bound_once(name: str, function: FunctionNode) -> bool:
    return len(_bindings(function).get(name, ())) == 1


@per_node
def _bindings(function: FunctionNode) -> dict[str, list[ast.AST]]:
    given = function.args
    found: dict[str, list[ast.AST]] = {
        p.arg: [p] for p in (*given.posonlyargs, *given.args, *given.kwonlyargs)
    }
    for statement in own_statements(function):
        for name in bound_names(statement):
            found.setdefault(name, []).append(statement)
    return found


def does_something(statement: ast.stmt) -> bool:
    """Whether it is there for more than to define a name."""
    is_a_call = type(statement) is ast.Expr and type(statement.value) is ast.Call
    return is_a_call or type(statement) in (ast.For, ast.While, ast.With)


def unconditional(body: list[ast.stmt]) -> list[ast.stmt]:
    """A block's own statements, with each `with` opened."""
    return [
        s for top in body for s in (unconditional(top.body) if type(top) is ast.With else [top])
    ]


def is_placeholder(function: FunctionNode, *, is_method: bool) -> bool:
    """Whether the body is only a stand-in for what a subclass or a backend provides."""
    if isinstance(function, ast.Lambda):
        return False
    last = function.body[-1]
    if not isinstance(last, (ast.Raise, ast.Pass, ast.Expr)):
        return False
    body = [
        s
        for s in function.body
        if not isinstance(getattr(s, "value", None), ast.Constant) or not isinstance(s, ast.Expr)
    ]
    if body and isinstance(body[-1], ast.Raise):
        is_bare = all(isinstance(statement, ast.Delete) for statement in body[:-1])
        return is_bare and "NotImplemented" in ast.dump(body[-1])
    return is_method and all(isinstance(statement, ast.Pass) for statement in body)


def is_generator(function: FunctionNode) -> bool:
    return not isinstance(function, ast.Lambda) and any(
        isinstance(getattr(statement, "value", None), (ast.Yield, ast.YieldFrom))
        for statement in statements(function.body)
    )


def _start(node: ast.stmt | ast.expr) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _end(node: ast.stmt | ast.expr) -> tuple[int, int]:
    return node.end_lineno or node.lineno, node.end_col_offset or 0
