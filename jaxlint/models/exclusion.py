"""Whether the conditions that lead to two operations can hold in one run."""

import ast
from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple

from jaxlint.domain.context import Chosen, Guard, Repeat, Truth
from jaxlint.domain.values import Identity
from jaxlint.models import asking
from jaxlint.models.deduction import have_a_witness
from jaxlint.models.questions import rests_on_an_answer
from jaxlint.models.recurrence import (
    is_a_none_test,
    is_of_a_short_batch,
    is_periodic,
    recurs,
    sorts_into_kinds,
)
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.syntax import scopes

Guards = tuple[Guard, ...]
BEFORE_THE_LAST = regex(r"\w+ < .+ - 1|\w+ \+ 1 < .+")
RANK = regex(r".+\.ndim|len\(.+\.shape\)")
TYPE_TESTS = ("isinstance", "callable", "is_array", "is_inexact_array")
KINDS = ("in", "is", "isinstance", "callable")  # The operations of such tests.
MAX_WAYS = 16


class Case(NamedTuple):
    """One way in which a condition can hold."""

    guard: Guard
    truths: tuple[Truth, ...]


def on_one_path(first: Guards, second: Guards) -> bool:
    """False if the conditions that lead to the two uses may exclude each other."""
    own_first = [guard for guard in first if guard not in second]
    own_second = [guard for guard in second if guard not in first]
    if not own_second or _begins_with(own_second, own_first):
        return True
    certain = {truth for guard in (*first, *second) for truth in guard.truths}
    if not all(_cases(guard, certain) for guard in first):
        return False  # As after `if a and b: raise`.
    later = [_cases(guard, certain) for guard in own_second]
    return any(
        all(any(all(_compatible(a, b) for a in way) for b in cases) for cases in later)
        for way in islice(product(*(_cases(guard, certain) for guard in own_first)), MAX_WAYS)
    )


def _begins_with(second: list[Guard], first: list[Guard]) -> bool:
    """Whether the later way passes all the tests of the earlier again, as on a loop's next pass."""
    return len(first) <= len(second) and all(
        _way(a) == _way(b) and (_ask_the_same(a, b) or _holds_often(a) or recurs(a))
        for a, b in zip(first, second, strict=False)
    )


def _ask_the_same(first: Guard, second: Guard) -> bool:
    """Between two passes, a call that was not followed may have changed a length or the like."""
    if type(first.subject.step) is Chosen:
        return first.subject.step == second.subject.step
    if first.place.node is not second.place.node:
        return first.subject is second.subject
    if first.subject is second.subject:
        return not rests_on_an_answer(first.subject)
    is_alike = bool(first.parts) and first.parts == second.parts
    return is_alike and not any(rests_on_an_answer(part) for part, _ in first.parts)


def is_made_on_first_use(first: Guards, second: Guards, loops: Sequence[Repeat]) -> bool:
    """For two runs of one call: a value was `None` on the first, and is unknown on the second."""
    undecided = {guard.place.node for guard in first}
    tests = (asking.question(g) for g in second if g.holds and g.place.node not in undecided)
    absent = {
        scopes.dotted_name(t.left) for t in tests if type(t) is ast.Compare and is_a_none_test(t)
    }
    return bool(absent) and not any(absent & _cleared_in(loop.place.node) for loop in loops)


@per_node
def _cleared_in(loop: ast.AST) -> set[str]:
    body = scopes.in_loop(loop)
    cleared = (s for s in body if type(s) is ast.Assign and ast.unparse(s.value) == "None")
    return {scopes.dotted_name(target) for statement in cleared for target in statement.targets}


def _way(guard: Guard) -> tuple[ast.AST, bool]:
    return guard.place.node, guard.holds


def are_exclusive(first: Guards, second: Guards) -> bool:
    """True only if one condition is taken both ways, or holds twice though it can hold once."""
    return any(_exclude_each_other(a, b) for a in first if a not in second for b in second)


def _exclude_each_other(a: Guard, b: Guard) -> bool:
    if _ask_the_same(a, b):
        return a.holds != b.holds
    if any((subject, not holds) in b.truths for subject, holds in a.truths):
        return True
    return a.place.node is b.place.node and a.holds == b.holds and not _holds_often(a)


def _cases(guard: Guard, certain: set[Truth]) -> list[Case]:
    """The ways in which it can hold. `a or b` has two, unless what is certain rules one out."""
    if guard.parts_hold or not guard.parts:
        return [Case(guard, guard.truths)]
    failing = (part for part in guard.parts if part not in certain)
    return [Case(guard, ((subject, not holds),)) for subject, holds in failing]


def _compatible(one: Case, other: Case) -> bool:
    first, second = one.guard, other.guard
    if _ask_the_same(first, second):
        return first.holds == second.holds
    if first.place.node is second.place.node:  # One test, on two passes of a loop.
        return first.holds == second.holds and _holds_often(first)
    if _enters_a_try(first) or _enters_a_try(second):
        return True
    if first.place.frame is second.place.frame and _is_implied(first, second):
        return True
    return all(_can_both_hold(a, b, first, second) for a in one.truths for b in other.truths)


def _enters_a_try(guard: Guard) -> bool:
    return guard.holds and type(guard.place.node) is ast.Try


def _can_both_hold(a: Truth, b: Truth, first: Guard, second: Guard) -> bool:
    if a[0] is b[0]:
        return a[1] == b[1]
    earlier, later = _operand(a[0]), _operand(b[0])
    if earlier is later:
        return have_a_witness(a, b)
    if first.is_required or second.is_required or is_periodic(asking.question(second)):
        return True
    if not second.parts and not _asks_for_a_kind(b[0]):
        # A value that is newer than the first test may have been computed from its outcome.
        return later.born < first.born
    # What the function has worked out, such as `mode.startswith("a")`, may be about the other.
    are_given = max(earlier.born, later.born) < first.place.frame.born
    return are_given and earlier.parent is not later and later.parent is not earlier


def _asks_for_a_kind(test: Identity) -> bool:
    return test.operation in KINDS and test.step != ("is", None)


def _is_implied(part: Guard, whole: Guard) -> bool:
    """`if a and draw(key): ...` has come through `a` both in the test and in the body."""
    test = asking.question(whole)
    is_conjunction = type(test) is ast.BoolOp and type(test.op) is ast.And and whole.holds
    return is_conjunction and asking.plainly(part.place) in getattr(test, "values", ())


def _holds_often(guard: Guard) -> bool:
    """`i % 10 == 0` and `i != 0` hold on many passes; `i == 0` and `x is None` may on one."""
    test = asking.question(guard)
    if type(test) is ast.Try:
        return guard.holds  # A handler may fill a cache.
    if (
        guard.is_required
        or is_periodic(test)
        or _stays_in_the_loop(guard)
        or sorts_into_kinds(guard)
    ):
        return True
    if type(test) is ast.Call:
        asked = scopes.dotted_name(test.func)
        # A missing attribute is mostly made there and then.
        return guard.holds if asked == "hasattr" else asked.endswith(TYPE_TESTS)
    if not isinstance(test, ast.Compare):
        return False
    op, bound = test.ops[0], test.comparators[0]
    if RANK.fullmatch(ast.unparse(test.left)):
        return True
    if isinstance(op, (ast.In, ast.NotIn)):
        return isinstance(test.left, ast.Constant)
    if isinstance(op, (ast.Eq, ast.NotEq, ast.Is, ast.IsNot)):
        return not guard.holds  # Its subject is the equality, however it is written.
    is_below = guard.holds == isinstance(op, (ast.Lt, ast.LtE))
    if is_below and is_of_a_short_batch(test):
        return False
    if not is_below:
        return not is_of_a_last_pass(guard)
    return not (type(bound) is ast.Constant and bound.value in (0, 1))


def _stays_in_the_loop(guard: Guard) -> bool:
    """Whether it is the failure of a call that guards a `break` or a `continue`."""
    function, test = guard.place.frame.function, guard.place.node
    if function is None or type(asked := asking.question(guard)) is not ast.Call:
        return False
    has_failed = guard.holds == (asked is not asking.plainly(guard.place))  # Behind a `not`.
    return has_failed and test in _tests_before_jumps(function.node)


@per_node
def _tests_before_jumps(function: scopes.FunctionNode) -> set[ast.expr]:
    branches = (s for s in scopes.own_statements(function) if type(s) is ast.If)
    return {s.test for s in branches if isinstance(s.body[-1], (ast.Break, ast.Continue))}


def is_of_a_last_pass(guard: Guard) -> bool:
    """The failure of `i < n - 1`."""
    if guard.holds or type(test := asking.question(guard)) is not ast.Compare:
        return False
    return bool(BEFORE_THE_LAST.fullmatch(ast.unparse(test)))


def is_of_a_first_pass(guard: Guard, loop: Repeat) -> bool:
    """`i == 0`, or the failure of `i > 0` or of `i`, for the loop's own counter."""
    node = loop.place.node
    if not isinstance(node, ast.For) or guard.born < loop.born:
        return False
    counter = ast.unparse(node.target).strip("()").partition(",")[0]
    endings = (" == 0", " < 1") if guard.holds else ("", " > 0", " >= 1")
    asked = ast.unparse(asking.question(guard)).replace("!=", "==")
    return asked in (counter + ending for ending in endings)


def _operand(identity: Identity) -> Identity:
    while type(identity.step) is tuple and identity.parent is not None:
        identity = identity.parent
    return identity
