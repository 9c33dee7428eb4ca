"""Ways to write the same program differently. Each changes a module's tree in place."""

import ast
import builtins
import inspect
import pkgutil
from functools import cache

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
ALIASES = {"jax.numpy": "jn", "jax.lax": "jlax", "jax.random": "jr", "flax.linen": "ln"}
MODULES = (*ALIASES, "flax.nnx", "optax")
MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}
# What `markdown_suites.PRELUDE` binds.
PRELUDE = {
    "jax": "jax",
    "jnp": "jax.numpy",
    "lax": "jax.lax",
    "random": "jax.random",
    "eqx": "equinox",
    "nn": "flax.linen",
    "nnx": "flax.nnx",
    "optax": "optax",
    "partial": "functools.partial",
}


def _names_bound(tree):
    """By anything but the prelude, which is the first line."""
    stored = (n for n in ast.walk(tree) if not isinstance(getattr(n, "ctx", None), ast.Load))
    own = [node for node in stored if getattr(node, "lineno", 1) > 1]
    fields = ("id", "arg", "name", "asname")
    return {getattr(node, field, None) for node in own for field in fields}


def _full_name(node, bound):
    head, dot, rest = ast.unparse(node).partition(".")
    is_dotted = all(part.isidentifier() for part in (head + dot + rest).split("."))
    return PRELUDE[head] + dot + rest if is_dotted and head in PRELUDE.keys() - bound else ""


def _replace_statements(tree, change):
    """`change` gets each statement and its scope, and gives others in its place, or None."""

    def visit(node, scope):
        scope = node if isinstance(node, (*FUNCTIONS, ast.ClassDef)) else scope
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            if isinstance(block := getattr(node, field, None), list):
                for inner in block:
                    visit(inner, scope)
                setattr(node, field, [new for s in block for new in change(s, scope) or [s]])

    visit(tree, tree)


def _rename_members(tree, spell):
    """`spell` gives the import and the expression for a module's member, or None."""
    bound, imports = _names_bound(tree), set()

    class Rename(ast.NodeTransformer):
        def visit_Attribute(self, node):
            module, _, member = _full_name(node, bound).rpartition(".")
            if module not in MODULES or not (found := spell(module, member, bound)):
                return self.generic_visit(node)
            imports.add(found[0])
            return ast.parse(found[1], mode="eval").body

    Rename().visit(tree)
    tree.body[:0] = ast.parse("\n".join(sorted(imports))).body


def as_it_is(tree):
    pass


def with_aliases(tree):
    def spell(module, member, bound):
        alias = ALIASES.get(module)
        return alias and (f"import {module} as {alias}", f"{alias}.{member}")

    _rename_members(tree, spell)


def with_members_imported(tree):
    owners = {}

    def spell(module, member, bound):
        is_free = member not in {*bound, *PRELUDE} and not hasattr(builtins, member)
        is_free = is_free and owners.setdefault(member, module) == module
        return is_free and (f"from {module} import {member}", member)

    _rename_members(tree, spell)


@cache
def parameters_of(name):
    try:
        return list(inspect.signature(pkgutil.resolve_name(name)).parameters.values())
    except (ImportError, AttributeError, TypeError, ValueError):
        return []


def with_keywords(tree):
    """For JAX's and Optax's functions. Nobody writes `jnp.array(object=...)`."""
    bound = _names_bound(tree)
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = _full_name(call.func, bound)
        known = parameters_of(name) if name.startswith(("jax.", "optax.")) else []
        used = known[: len(call.args)]
        if len(used) < len(call.args) or any(p.kind is p.VAR_POSITIONAL for p in used):
            continue
        if any(isinstance(a, ast.Starred) for a in call.args) or name.endswith("array"):
            continue
        while used and used[-1].kind is inspect.Parameter.POSITIONAL_OR_KEYWORD:
            call.keywords.insert(0, ast.keyword(used.pop().name, call.args.pop()))


def with_annotations(tree):
    declarations = (n for n in ast.walk(tree) if isinstance(n, (ast.Global, ast.Nonlocal)))
    outer = {name for node in declarations for name in node.names}

    def change(statement, scope):
        match statement:
            case ast.Assign([ast.Name() | ast.Attribute() as target], value):
                if not isinstance(scope, ast.ClassDef) and ast.unparse(target) not in outer:
                    is_simple = isinstance(target, ast.Name)
                    return [ast.AnnAssign(target, ast.Name("object"), value, int(is_simple))]
        return None

    _replace_statements(tree, change)


def with_docstrings(tree):
    for node in ast.walk(tree):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)) and not ast.get_docstring(node):
            node.body.insert(0, ast.Expr(ast.Constant("Does its job.")))


def with_named_tests(tree):
    def change(statement, scope):
        if not isinstance(statement, ast.If) or not isinstance(scope, FUNCTIONS):
            return None
        if not isinstance(test := statement.test, (ast.Compare, ast.Call, ast.BoolOp)):
            return None
        statement.test = ast.Name(f"flag{statement.lineno}")
        return [ast.Assign([statement.test], test), statement]

    _replace_statements(tree, change)


def with_constants_first(tree):
    for node in ast.walk(tree):
        match node:
            case ast.Compare(left, [op], [ast.Constant(int() | float()) as constant]):
                if type(op) in MIRRORED:
                    node.left, node.ops, node.comparators = constant, [MIRRORED[type(op)]()], [left]


def without_jit_decorators(tree):
    """`f = jax.jit(f)` at the top level."""
    bound = _names_bound(tree)

    def change(statement, scope):
        match getattr(statement, "decorator_list", None) if scope is tree else None:
            case [ast.Call(ast.Name("partial"), [jit], keywords)]:
                pass
            case [jit]:
                keywords = []
            case _:
                return None
        if _full_name(jit, bound) != "jax.jit":
            return None
        name, statement.decorator_list = ast.Name(statement.name), []
        return [statement, ast.Assign([name], ast.Call(jit, [name], keywords))]

    _replace_statements(tree, change)


RESPELLINGS = (
    with_aliases,
    with_members_imported,
    with_keywords,
    with_annotations,
    with_docstrings,
    with_named_tests,
    with_constants_first,
    without_jit_decorators,
)


def respelt(text, respelling):
    tree = ast.parse(text)
    respelling(tree)
    return ast.unparse(ast.fix_missing_locations(tree)) + "\n"
