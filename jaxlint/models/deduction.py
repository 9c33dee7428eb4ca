"""What the conditions on a path imply about the next one."""

import operator
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, cast

from jaxlint.domain.context import Choices, Guard, Truth
from jaxlint.domain.members import Member
from jaxlint.domain.values import COUNTER, Identity

# By the operation that leads from a value to the answer. Each takes the value and a constant.
TESTS: dict[object, Callable[[Any, Any], bool]] = {
    **dict.fromkeys(("Eq", "rEq"), operator.eq),
    **dict.fromkeys(("Lt", "rGt"), operator.lt),
    **dict.fromkeys(("LtE", "rGtE"), operator.le),
    **dict.fromkeys(("Gt", "rLt"), operator.gt),
    **dict.fromkeys(("GtE", "rLtE"), operator.ge),
    "is": lambda value, constant: type(value) is type(constant) and value == constant,
    "in": lambda value, constants: value in constants,
}
EQUALITIES = ("Eq", "rEq", "is", "in")
# Stand-ins for the values that no test names. Tuples have no order among numbers and texts.
UNNAMED = (None, False, True, (), (None,))
MAX_CONSTANTS = 32
HUGE = 1e300  # Past this, a number may not fit in a float.


def deduce(guards: Sequence[Guard], subject: Identity) -> bool | None:
    """The truth of `subject`, if it is the same wherever these conditions hold."""
    tested = _tested(subject)
    related: list[Truth] = []
    failed: list[tuple[Truth, ...]] = []
    for guard in guards:
        if (other := guard.subject) is subject:
            return guard.holds
        if tested is not other and tested is not other.parent and not guard.parts:
            continue  # Most are about something else.
        if guard.parts and not guard.parts_hold:
            failed.append(guard.parts)
        for known, holds in guard.truths:
            if known is subject:
                return holds
            if known is tested or known.parent is tested:
                related.append((known, holds))
    if failed and (answer := _by_elimination(guards, failed, subject)) is not None:
        return answer
    return _by_trial(tested, related, subject) if related or type(tested.step) is Choices else None


def on_a_later_pass(subject: Identity, counter: Identity) -> bool | None:
    """The truth of a test such as `i == 0`, once a count that starts at 0 has moved on."""
    tested = _tested(subject)
    if tested.parent is not counter or type(tested.step) is not int or tested.step < 1:
        return None
    values = _samples([subject.step] if subject is not tested else [])
    counts = (value for value in values if type(value) in (int, float) and cast(float, value) >= 1)
    answers = {_answer(subject, tested, count) for count in counts}
    return answers.pop() if len(answers) == 1 else None


def fails_at_zero(guard: Guard) -> bool:
    """Whether it cannot hold on the first pass, on which a count from 0 is left open."""
    tested = _tested(guard.subject)
    is_first = tested.step == 0 and tested.parent is not None and tested.parent.step == COUNTER
    return is_first and _answer(guard.subject, tested, 0) is (not guard.holds)


def have_a_witness(first: Truth, second: Truth) -> bool:
    """Whether two tests of one value both hold for a constant that they name, or for one nearby.

    A value that neither names shows nothing, as a setting may have only the two that they do.
    """
    tested, truths = _tested(first[0]), (first, second)
    if tested is not _tested(second[0]) or tested in (first[0], second[0]):
        return False
    steps: list[Any] = [test.step for test, _ in truths]
    bounds = (c for name, c in steps if name not in EQUALITIES and type(c) is int)
    values = [*_named(steps), *(bound + offset for bound in bounds for offset in (-1, 1))]
    if all(name not in EQUALITIES and type(c) is float for name, c in steps):
        values.append(sum(c for _, c in steps) / 2)
    return any(
        all(_answer(test, tested, value) is holds for test, holds in truths)
        for value in values
        if type(value) is not int or value >= 0 or value in _named(steps)  # Most are counts.
    )


def _by_elimination(
    guards: Sequence[Guard], failed: list[tuple[Truth, ...]], subject: Identity
) -> bool | None:
    """Where `a and b` has failed and `a` holds, `b` does not."""
    failed = [parts for parts in failed if (subject, True) in parts or (subject, False) in parts]
    certain = {truth for guard in guards for truth in guard.truths} if failed else set()
    for parts in failed:
        match [part for part in parts if part not in certain]:
            case [(last, holds)] if last is subject:
                return not holds
    return None


def _tested(answer: Identity) -> Identity:
    """The value that is compared with a constant. Any other is itself tested for its truth."""
    step: Any = answer.step
    if answer.parent and answer.operation in TESTS and type(step[1]) is not Identity:
        return answer.parent
    return answer


def _by_trial(tested: Identity, truths: list[Truth], subject: Identity) -> bool | None:
    """Try one value of each kind that the tests can tell apart."""
    truths = [(known, holds) for known, holds in truths if _tested(known) is tested]
    if type(tested.step) is Choices:
        values = tested.step.values
    elif truths and not may_be_another_counter(tested):
        tests = [subject, *(known for known, _ in truths)]
        values = _samples([test.step for test in tests if test is not tested])
    else:
        return None
    answers = {
        _answer(subject, tested, value)
        for value in values
        if all(_answer(known, tested, value) is holds for known, holds in truths)
    } - {None}
    return answers.pop() if len(answers) == 1 else None


def _named(steps: list[Any]) -> set[object]:
    return {c for name, operand in steps for c in (operand if name == "in" else [operand])}


def _samples(steps: list[Any]) -> tuple[object, ...]:
    """The constants, the numbers around them and some others; none if that may leave a kind out."""
    named = _named(steps)
    numbers = sorted({0, 1, *(c for c in named if isinstance(c, (int, float)) and abs(c) < HUGE)})
    if any(name not in EQUALITIES and operand not in numbers for name, operand in steps):
        return ()  # Texts have an order too.
    # An enum's member may equal a text or a number.
    if len(named) > MAX_CONSTANTS or len({type(c) is Member for c in named - {None}}) > 1:
        return ()
    between = [(low + high) / 2 for low, high in pairwise(numbers)]
    return *named, *numbers, *between, 2 * numbers[0] - 1, 2 * numbers[-1], *UNNAMED


def _answer(test: Identity, tested: Identity, value: object) -> bool | None:
    """None where Python would raise."""
    step: Any = test.step
    if test is tested:
        return bool(value)
    try:
        return TESTS[step[0]](value, step[1])
    except TypeError:
        return None


def may_be_another_counter(identity: Identity | None) -> bool:
    """The counters of nested loops share an identity, though they differ in any one run."""
    while identity and identity.step != COUNTER:
        identity = identity.parent
    return identity is not None
