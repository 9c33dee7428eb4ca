"""A traced flag or size joins the static arguments of its `jit`."""

import ast
import re

import libcst as cst

from jaxlint.fixes import concrete
from jaxlint.fixes.concrete import expect
from jaxlint.fixes.document import Change, Rewrite, require
from jaxlint.fixes.site import Site
from jaxlint.per_node import per_node
from jaxlint.syntax import scopes

MAPPING = re.compile(r"map|scan|_loop|cond|switch")
JITS = ("jax.jit", "flax.nnx.jit")


def make_static(
    site: Site, safety: str, jit_span: str, function: str, parameters: str, *names: str
) -> Rewrite:
    """`parameters` lists the positional ones of `function`, each after a comma."""
    document = site.document
    applied = expect(site.node_at(jit_span), ast.expr)
    is_decorator = applied in getattr(document.parents[applied], "decorator_list", ())
    if is_decorator and site.names.resolve(applied) in JITS:
        partial = site.spell("functools.partial", applied)
        new = f"{partial}({document.code(applied)}, static_argnames={_literal(_quoted(names))})"
        changes = [document.replace(applied, new)]
    else:
        call = expect(applied, ast.Call)
        jitted = call.args[:1] if not is_decorator else []
        is_direct = is_decorator or (
            bool(jitted)
            and (isinstance(jitted[0], ast.Lambda) or ast.unparse(jitted[0]) == function)
        )
        require(all(_is_one_function(site, node) for node in jitted))
        if isinstance(call.func, ast.Call):  # `partial(jax.jit, ...)(f)`
            call = call.func
        order = parameters.split(",")[1:] if is_direct and function != "?" else []
        changes = _with_options(site, call, names, order)
    listed = ", ".join(f"`{name}`" for name in names)
    require(_inverted(site.names.scope(site.node)).isdisjoint(names))
    is_safe = safety == "safe" and _is_always_run(site) and not _may_get_an_array(site, names)
    return Rewrite(f"Make {listed} static", is_safe, changes)


@per_node
def _inverted(scope: ast.AST) -> set[str]:
    """The variables that get a `~`, which gives -1 or -2 for a Python bool."""
    parts = (part for part in scopes.walk(scope) if type(part) is ast.UnaryOp)
    return {scopes.dotted_name(part.operand) for part in parts if type(part.op) is ast.Invert}


def _is_one_function(site: Site, jitted: ast.expr) -> bool:
    """A parameter or a loop's variable may stand for other functions too, which lack the name."""
    while isinstance(jitted, ast.Call) and jitted.args:
        jitted = jitted.args[0]
    if not isinstance(jitted, ast.Name):
        return True
    bindings = site.names.bindings(jitted.id, jitted)
    is_defined = any(isinstance(b, ast.FunctionDef | ast.alias) for b in bindings)
    values = site.names.values(jitted)
    return is_defined or (len(values) == 1 and isinstance(values[0], ast.Call | ast.Lambda))


def _may_get_an_array(site: Site, names: tuple[str, ...]) -> bool:
    """The function is mapped or scanned too, or returns the next value of such an argument."""
    function = expect(site.names.function(site.node), ast.FunctionDef)
    results = [item for s in _returns(function) for item in getattr(s.value, "elts", ())]
    if any(getattr(getattr(item, "left", item), "id", "") in names for item in results):
        return True
    outer = site.names.scope(function)
    users = (site.document.parents[read] for read in scopes.reads(outer, function.name))
    callees = (user.func for user in users if isinstance(user, ast.Call))
    return any(
        MAPPING.search(ast.unparse(callee))
        for callee in callees
        if getattr(callee, "id", "") != function.name
    )


def _with_options(
    site: Site, call: ast.Call, names: tuple[str, ...], order: list[str]
) -> list[Change]:
    callee = call.func
    if site.names.resolve(callee) == "functools.partial" and call.args:
        callee = call.args[0]
    require(site.names.resolve(callee) in JITS)
    options = {keyword.arg: keyword.value for keyword in call.keywords}
    # `in_shardings` has an entry for each argument that is not static.
    require(len(call.args) <= 1 and None not in options and "in_shardings" not in options)
    require(
        "donate_argnames" not in options or not set(names) & _constants(options["donate_argnames"])
    )
    if "donate_argnums" in options:
        donated = _constants(options["donate_argnums"])
        require(all(name in order and order.index(name) not in donated for name in names))
    changes = []
    if "static_argnums" in options:
        # Given both options, JAX no longer infers either from the other.
        require(all(name in order for name in names))
        require(_constants(options["static_argnums"]) <= {None, *range(len(order))})
        numbers = [str(order.index(name)) for name in names]
        changes.append(_extended(site, options["static_argnums"], numbers))
    if "static_argnames" in options:
        require(all(str(name).isidentifier() for name in _constants(options["static_argnames"])))
        changes.append(_extended(site, options["static_argnames"], _quoted(names)))
    if changes:
        return changes
    written = expect(concrete.expression(site.document, call), cst.Call)
    extended = concrete.with_argument(written, "static_argnames", _literal(_quoted(names)))
    return [site.document.replace(call, concrete.code(extended))]


def _constants(node: ast.expr) -> set[object]:
    return {part.value for part in ast.walk(node) if isinstance(part, ast.Constant)}


def _quoted(names: tuple[str, ...]) -> list[str]:
    return [f'"{name}"' for name in names]


def _literal(items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"({', '.join(items)})"


def _extended(site: Site, option: ast.expr, items: list[str]) -> Change:
    document = site.document
    require(not {ast.literal_eval(item) for item in items} & _constants(option))
    if "'" in document.code(option):
        items = [item.replace('"', "'") for item in items]
    if not isinstance(option, ast.Tuple | ast.List | ast.Set):
        require(isinstance(option, ast.Constant | ast.UnaryOp))
        kept = [] if getattr(option, "value", 0) is None else [document.code(option)]
        return document.replace(option, _literal([*kept, *items]))
    if not option.elts:
        return document.replace(option, _literal(items))
    end = document.end(option.elts[-1])
    is_single = len(option.elts) == 1 and document.text.startswith(",)", end)
    return Change(end, end + is_single, "".join(f", {item}" for item in items))


def _is_always_run(site: Site) -> bool:
    """Otherwise a call that avoids the use works today, perhaps with an array for the argument."""
    function, statement = site.names.function(site.node), site.document.statement(site.node)
    if not isinstance(function, ast.FunctionDef) or statement not in function.body:
        return False
    inner: ast.AST = site.node
    for outer in site.document.around(site.node):
        if isinstance(outer, ast.BoolOp | ast.IfExp) and getattr(outer, "test", None) is not inner:
            return False
        inner = outer
    return not any(other.lineno < statement.lineno for other in _returns(function)[:1])


@per_node
def _returns(function: ast.FunctionDef) -> list[ast.Return]:
    return [s for s in scopes.own_statements(function) if isinstance(s, ast.Return)]
