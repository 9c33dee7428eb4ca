"""A key that is used more than once gets split."""

import ast
import re

from jaxlint.fixes.concrete import expect
from jaxlint.fixes.document import Rewrite, require
from jaxlint.fixes.names import COMPREHENSIONS
from jaxlint.fixes.site import Site
from jaxlint.per_node import per_node
from jaxlint.syntax import scopes

REFERENCES = (ast.Name, ast.Attribute, ast.Subscript)
SPLIT = "jax.random.split"
SEVERAL = re.compile(r"(key|rng)s$")
SPREADS = re.compile(r"shard|replicate")
MAPS = re.compile(r"\b(\w*[vp]map|scan|map)\b")


def split(site: Site, key: str, first_span: str) -> Rewrite:
    """`site` is where the key is used again, or is handed on."""
    document = site.document
    first = _only_use(site, site.node_at(first_span), key)
    later = [use for use in _uses(expect(site.node, ast.AST), key) if use is not first]
    require(later and not _is_folded_elsewhere(site, first))
    statement = _statement_to_precede(site, first)
    # Then what is used again is another reference to the old key, and a split would not reach it.
    require(not any(_stores(target, first) for target in scopes.targets(statement)))
    subkey, function = site.fresh("subkey"), site.spell(SPLIT, first)
    changes = [document.replace(first, subkey)]
    if _can_rebind(site, first) and all(_is_same_variable(site, first, use) for use in later):
        other = key
    else:
        # What holds the key may be frozen or shared, so both uses get a half and it stays as it is.
        require(len(later) == 1 and _always_precedes(site, statement, later[0]))
        between = range(document.start(statement), document.start(document.statement(later[0])))
        require(
            not any(
                document.start(n) in between for n in _stores(document.parents[statement], first)
            )
        )
        other = site.fresh("subkey")
        changes.append(document.replace(later[0], other))
    targets = f"{key}, {subkey}" if other == key else f"{subkey}, {other}"
    line = f"{targets} = {function}({document.code(first)})"
    return Rewrite(
        f"Split `{key}` before its first use",
        False,
        [document.insert_before(statement, line), *changes],
    )


def split_each_pass(site: Site, key: str) -> Rewrite:
    document, use = site.document, _only_use(site, expect(site.node, ast.AST), key)
    scope = site.names.scope(use)
    require(not _is_folded_elsewhere(site, use))
    if isinstance(scope, COMPREHENSIONS):
        return _in_comprehension(site, use, scope)
    statement = _statement_to_precede(site, use)
    loops = list(site.loops(statement))
    require(loops and not _stores(loops[0], use))
    if not _can_rebind(site, use):
        require(len(loops) == 1 and isinstance(loops[0], ast.For))
        return _folded(site, use, expect(loops[0], ast.For))
    subkey = site.fresh("subkey")
    line = f"{key}, {subkey} = {site.spell(SPLIT)}({key})"
    changes = [document.insert_before(statement, line), document.replace(use, subkey)]
    return Rewrite(f"Split `{key}` on each pass", False, changes)


def _in_comprehension(
    site: Site, use: ast.expr, scope: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
) -> Rewrite:
    document, clause = site.document, scope.generators[0]
    root = expect(scopes.root_name(use), ast.Name)
    require(len(scope.generators) == 1 and not site.names.is_local(root.id, use))
    require(not isinstance(site.names.scope(scope), COMPREHENSIONS))
    require(not list(site.loops(scope)))
    count = _range(site, clause)
    if scopes.reads(scope, expect(clause.target, ast.Name).id) or len(count.args) != 1:
        return _folded(site, use, clause)
    subkey, key = site.fresh("subkey"), document.code(use)
    keys = f"{site.spell(SPLIT)}({key}, {document.code(count.args[0])})"
    pairs = ((use, subkey), (clause.target, subkey), (count, keys))
    return Rewrite(f"Split `{key}` for each item", False, [document.replace(*p) for p in pairs])


def _range(site: Site, loop: ast.For | ast.comprehension) -> ast.Call:
    call = expect(loop.iter, ast.Call)
    require(site.names.resolve(call.func) == "builtins.range")
    # `fold_in` refuses a negative number.
    require(not any(isinstance(n, ast.USub | ast.Starred) for n in ast.walk(call)))
    return call


def _folded(site: Site, use: ast.expr, loop: ast.For | ast.comprehension) -> Rewrite:
    _range(site, loop)
    require(not _other_users(site, use))  # They may split it, or be given the same fix.
    index, key = expect(loop.target, ast.Name), site.document.code(use)
    rebound = site.names.bindings(index.id, use)
    require(all(b is index or loop not in site.document.around(b) for b in rebound))
    new = f"{site.spell('jax.random.fold_in')}({key}, {index.id})"
    return Rewrite(f"Fold `{index.id}` into `{key}`", False, [site.document.replace(use, new)])


def _other_users(site: Site, use: ast.expr) -> list[ast.Call]:
    """The other calls of the function, or of the module, that are given this key."""
    uses = _uses(_holder(site, use), ast.unparse(use))
    users = (site.document.parents[other] for other in uses if other is not use)
    return [user for user in users if isinstance(user, ast.Call)]


def _is_folded_elsewhere(site: Site, use: ast.expr) -> bool:
    """`fold_in(key, i)` is one of the keys that a split would give."""
    return any(other is not use for other in _folds(_holder(site, use)).get(ast.unparse(use), ()))


def _holder(site: Site, use: ast.expr) -> ast.AST:
    statement = site.document.statement(use)
    return site.names.function(statement) or site.names.scope(statement)


@per_node
def _folds(holder: ast.AST) -> dict[str, list[ast.expr]]:
    """What is given to `fold_in`, by its text."""
    found: dict[str, list[ast.expr]] = {}
    for call in scopes.calls_in(holder):
        if scopes.last_name(call.func).endswith("fold_in"):
            for given in scopes.arguments(call):
                found.setdefault(ast.unparse(given), []).append(given)
    return found


def use_subkey(site: Site, key: str, unused: str) -> Rewrite:
    use = _only_use(site, expect(site.node, ast.AST), key)
    bindings = site.names.bindings(unused, use)
    require(len(bindings) == 1 and site.names.is_local(unused, use))
    made = site.document.statement(bindings[0])
    require(isinstance(site.document.parents[bindings[0]], ast.Tuple))
    require(made is not site.document.statement(use) and _always_precedes(site, made, use))
    require(list(site.loops(made)) == list(site.loops(use)))
    return Rewrite(f"Use `{unused}`", False, [site.document.replace(use, unused)])


def _uses(node: ast.AST, key: str) -> list[ast.expr]:
    reads = _reads_by_text(node)
    return reads.get(key) or reads.get(key.replace('"', "'"), [])


@per_node
def _reads_by_text(node: ast.AST) -> dict[str, list[ast.expr]]:
    found: dict[str, list[ast.expr]] = {}
    for part in ast.walk(node):
        if isinstance(part, REFERENCES) and isinstance(part.ctx, ast.Load):
            found.setdefault(ast.unparse(part), []).append(part)
    return found


def _only_use(site: Site, node: ast.AST, key: str) -> ast.expr:
    """The key within `node`, if it is certain to be a single key that is handed to a call."""
    uses = _uses(node, key)
    require(len(uses) == 1 and site.is_pure(uses[0]))
    use, document = uses[0], site.document
    require(not isinstance(document.parents[use], ast.Attribute | ast.Subscript | ast.Starred))
    call = expect(
        next((n for n in document.around(use) if isinstance(n, ast.Call)), None), ast.Call
    )
    require(site.names.resolve(call.func) != "jax.random.fold_in")
    if site.names.resolve(call.func).startswith("jax.random."):
        return use
    # Some other function may take an array of keys, or None.
    names = (key, getattr(document.parents[use], "arg", None) or "")
    require(not MAPS.search(ast.unparse(call.func)) and not any(map(SEVERAL.search, names)))
    if isinstance(use, ast.Name):
        require(not any(_is_split(site, value) for value in _whole_values(site, use)))
        require(not _may_be_none(site, use))
    return use


def _whole_values(site: Site, name: ast.Name) -> list[ast.expr]:
    return [value for value in site.names.values(name) if value is not None]


def _is_split(site: Site, value: ast.expr) -> bool:
    return isinstance(value, ast.Call) and (
        site.names.resolve(value.func) == SPLIT or bool(SPREADS.search(ast.unparse(value.func)))
    )


def _may_be_none(site: Site, use: ast.Name) -> bool:
    bindings = site.names.bindings(use.id, use)
    if len(bindings) != 1 or not isinstance(parameter := bindings[0], ast.arg):
        return any(isinstance(v, ast.Constant | ast.IfExp) for v in _whole_values(site, use))
    arguments = expect(site.document.parents[parameter], ast.arguments)
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults: dict[ast.arg, ast.expr | None] = {
        **dict(zip(reversed(positional), reversed(arguments.defaults), strict=False)),
        **dict(zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)),
    }
    hint = ast.unparse(parameter.annotation) if parameter.annotation else ""
    is_optional = isinstance(defaults.get(parameter), ast.Constant) or re.search(
        "None|Optional", hint
    )
    tests = [outer.test for outer in site.document.around(use) if isinstance(outer, ast.If)]
    return bool(is_optional) and not any(scopes.reads(test, use.id) for test in tests)


def _statement_to_precede(site: Site, use: ast.expr) -> ast.stmt:
    """The use's statement, if each run of it evaluates the use just once, and at once."""
    statement = site.document.statement(use)
    require(not isinstance(statement, (ast.While, *scopes.DEFINITIONS)))
    require(not isinstance(site.names.scope(use), (ast.Lambda, ast.ClassDef, *COMPREHENSIONS)))
    for outer in site.document.around(use):
        if outer is statement:
            break
        require(not isinstance(outer, ast.IfExp | ast.BoolOp | ast.JoinedStr | ast.match_case))
        require(not isinstance(outer, ast.ExceptHandler | ast.withitem))
    require(not any(isinstance(part, ast.NamedExpr) for part in _header(statement)))
    return statement


def _header(statement: ast.stmt) -> list[ast.AST]:
    own = [child for child in ast.iter_child_nodes(statement) if isinstance(child, ast.expr)]
    return [part for child in own for part in ast.walk(child)]


def _can_rebind(site: Site, use: ast.expr) -> bool:
    return isinstance(use, ast.Name) and site.names.is_local(use.id, use)


def _is_same_variable(site: Site, first: ast.expr, second: ast.expr) -> bool:
    name = expect(first, ast.Name).id
    return site.names.owner(name, first) is site.names.owner(name, second)


def _always_precedes(site: Site, statement: ast.stmt, use: ast.expr) -> bool:
    if site.names.scope(use) is not site.names.scope(statement):
        return False
    return site.document.is_followed_by(statement, use) or statement is site.document.statement(use)


def _stores(within: ast.AST, use: ast.expr) -> list[ast.expr]:
    """Where the key, or a variable that it is reached through, is assigned."""
    parts = {ast.unparse(part) for part in ast.walk(use) if isinstance(part, ast.expr)}
    return [
        node
        for node in ast.walk(within)
        if isinstance(node, REFERENCES)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node) in parts
    ]
