"""Whether a test in a `for` loop comes out the same way on several passes, going by its text."""

import ast
from typing import Literal

from jaxlint.domain.context import Guard, without_nots
from jaxlint.models import asking
from jaxlint.patterns import regex
from jaxlint.syntax import scopes

# What a name in a test stands for: the same on each pass, a pass's own item, or what passes change.
Role = Literal["fixed", "item", "changing"]
ONLY_ONE = regex(r"'[^']*(head|first|last|final|classifier|embed)")
SHORT_BATCH = regex(r"(?i)(len\(.+\)|.+\.shape\[0\]) < [\w.]*(batch_?size|\bbs)")
KIND = regex(r"(^|_)(kind|type|category|family|basis|dist(ribution)?)$")
TREE_MAP = regex(r"tree[._]map(_with_path)?$")
SHARED_TRAITS = ("ndim", "dtype", "shape", "size")


def recurs(guard: Guard) -> bool:
    """It asks about a setting, or about a property that many items share."""
    function, test = guard.place.frame.function, guard.place.node
    if function is None or not isinstance(test, ast.expr):
        return False
    own = scopes.own_statements(function.node)
    loops = [s for s in own if type(s) is ast.For and scopes.encloses(s, test)]
    asked = asking.plainly_in(loops[0], guard.place) if loops else None
    if not isinstance(asked, ast.expr):
        return False
    roles, junction = _roles(loops[0], asked), without_nots(asked)
    if type(junction) is ast.BoolOp and guard.parts and not guard.parts_hold:  # One is enough.
        return any(_recurs(part, roles) for part in junction.values)
    return _recurs(asked, roles)


def is_periodic(test: ast.AST) -> bool:
    left = test.left if type(test) is ast.Compare else None
    return type(left) is ast.BinOp and type(left.op) is ast.Mod


def sorts_into_kinds(guard: Guard) -> bool:
    """It asks what sort of item this is, of which there are mostly several."""
    match asking.question(guard):
        case ast.Match(subject, cases):
            has_classes = any(type(case.pattern) is ast.MatchClass for case in cases)
            return has_classes or _names_a_kind(subject)
        case ast.Compare(subject, [ast.Eq() | ast.Is() | ast.In()]) as test:
            return _names_a_kind(subject) and not ONLY_ONE.search(ast.unparse(test))
        case ast.Call() as test:
            return _is_mapped_over_leaves(guard) and not ONLY_ONE.search(ast.unparse(test))
    return False


def _names_a_kind(subject: ast.expr) -> bool:
    field = getattr(getattr(subject, "slice", None), "value", None)
    return bool(KIND.search(field if type(field) is str else scopes.last_name(subject)))


def _is_mapped_over_leaves(guard: Guard) -> bool:
    call = guard.place.frame.caller and guard.place.frame.caller.node
    return type(call) is ast.Call and bool(TREE_MAP.search(scopes.dotted_name(call.func)))


def is_settled(test: ast.AST, loop: ast.AST) -> bool:
    """It asks about a setting, or whether an optional value is there, so all passes agree."""
    if type(loop) is not ast.For or not isinstance(test, ast.expr):
        return False
    roles = _roles(loop, test)
    if is_a_none_test(test):
        return _role(test, roles) != "item"
    return _role(test, roles) == "fixed" and _recurs(test, roles)


def is_a_none_test(test: ast.AST) -> bool:
    match test:
        case ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(None)]):
            return True
    return False


def is_of_a_short_batch(test: ast.expr) -> bool:
    """Only the last batch can be."""
    return bool(SHORT_BATCH.fullmatch(ast.unparse(test)))


def _roles(loop: ast.For, test: ast.expr) -> dict[str, Role]:
    """A variable that each pass binds anew before the test is as good as the item."""
    roles: dict[str, Role] = {}
    for statement in scopes.statements([loop]):
        is_fresh = statement.lineno < test.lineno and type(statement) is not ast.AugAssign
        for target in scopes.targets(statement):
            name = scopes.dotted_name(target) or scopes.dotted_name(
                scopes.root_name(target) or target
            )
            is_item = is_fresh and type(target) is ast.Name and roles.get(name) != "changing"
            is_counted = type(statement) is ast.Assign and scopes.reads(statement.value, name)
            roles[name] = "item" if is_item and not is_counted else "changing"
        if type(statement) is ast.Expr and type(statement.value) is ast.Call:
            owner = getattr(statement.value.func, "value", None)
            roles[scopes.dotted_name(owner) if owner else ""] = "changing"
    roles.pop("", None)
    return roles | dict.fromkeys(scopes.bound_names(loop), "item")


def _role(node: ast.expr, roles: dict[str, Role]) -> Role:
    found = {roles.get(scopes.dotted_name(part)) for part in scopes.walk(node)}
    return "changing" if "changing" in found else "item" if "item" in found else "fixed"


def _recurs(test: ast.expr, roles: dict[str, Role]) -> bool:
    if type(test) is ast.BoolOp:
        return all(_recurs(part, roles) for part in test.values)
    if type(test) is ast.UnaryOp:
        return _recurs(test.operand, roles)
    if is_periodic(test):
        return True
    role = _role(test, roles)
    if role == "fixed":  # A call may keep a state of its own.
        calls = scopes.calls_in(test)
        return all(scopes.dotted_name(call.func) == "len" for call in calls)
    if role == "changing" or ONLY_ONE.search(ast.unparse(test)) or is_of_a_short_batch(test):
        return False
    return _is_shared(test.left) if type(test) is ast.Compare else type(test) is ast.Call


def _is_shared(trait: ast.expr) -> bool:
    """A counter or a name picks out one item. A rank or the end of a path does not."""
    match trait:
        case ast.Subscript(ast.Name(), ast.UnaryOp()) | ast.Call(ast.Name("len")):
            return True
        case ast.Subscript(whole):
            return _is_shared(whole)
    return getattr(trait, "attr", "") in SHARED_TRAITS
