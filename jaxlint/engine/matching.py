"""`match` statements: which cases may be taken, and what their patterns capture."""

import ast
from collections.abc import Iterable
from functools import partial

from jaxlint.domain.machine import Arm, Machine
from jaxlint.domain.objects import Call, DictValue, Instance
from jaxlint.domain.trees import exact_items, item_at
from jaxlint.domain.values import NONE, Const, Data, External, Value, is_number, many, present
from jaxlint.engine import conditions, names, paths
from jaxlint.models.tracers import concretise
from jaxlint.syntax.scopes import walk

Captures = dict[str, Value]
ISINSTANCE = External("builtins.isinstance")


def run_match(m: Machine, node: ast.Match) -> None:
    subject = m.evaluate(node.subject)
    arms: list[Arm] = []
    for case in node.cases:
        captures: Captures = {name: Data() for name in _captured_names(case.pattern)}
        matches = _matches(m, case.pattern, subject, captures)
        if matches is not False:
            arms.append(partial(_case, m, node, case, subject, captures))
        if matches and not case.guard:
            break
    else:
        arms.append(lambda: NONE)
    if len(arms) == 1:
        arms[0]()
    else:
        paths.either(m, arms, node)


def _captured_names(pattern: ast.pattern) -> list[str]:
    found = (getattr(part, field, None) for part in walk(pattern) for field in ("name", "rest"))
    return list(filter(None, found))


def _case(
    m: Machine, node: ast.Match, case: ast.match_case, subject: Value, captures: Captures
) -> Value:
    for name, value in captures.items():
        names.bind(m, name, value, node)
    if isinstance(case.pattern, ast.MatchValue) and type(subject) is Data:
        if is_number(m.evaluate(case.pattern.value)):
            concretise(m, subject, "branch", "`match`", node.subject)
    elif ast.MatchClass in map(type, walk(case.pattern)) and type(present(subject)) is Data:
        names.refine(m, node.subject, subject, Data())
    if case.guard and conditions.test(m, case.guard, "branch", "`if`").known is False:
        m.dead = True  # One of the later cases is taken.
    m.execute(case.body)
    return NONE


def _matches(m: Machine, pattern: ast.pattern, value: Value, captures: Captures) -> bool | None:
    """Whether the pattern matches, if that is known. Adds what is known of its captures."""
    match pattern:
        case ast.MatchAs(inner, name):
            answer = _matches(m, inner, value, captures) if inner else True
            if name and answer:
                captures[name] = value
            return answer
        case ast.MatchValue(expression) if type(value) is Const:
            wanted = m.evaluate(expression)
            return wanted.value == value.value if type(wanted) is Const else None
        case ast.MatchSingleton(wanted) if type(value) is Const:
            return wanted is value.value
        case ast.MatchOr(options):
            answers = [_matches(m, option, value, {}) for option in options]
            return True if True in answers else None if None in answers else False
        case ast.MatchSequence(parts):
            return _matches_items(m, parts, value, captures)
        case ast.MatchMapping(keys, parts) if type(value) is DictValue:
            items = [value.content.known.get(getattr(key, "value", key)) for key in keys]
            if value.content.rest is None and all(items):
                return _match_all(m, zip(parts, filter(None, items), strict=True), captures)
        case ast.MatchClass():
            return _matches_class(m, pattern, value, captures)
    return None


def _matches_items(
    m: Machine, parts: list[ast.pattern], value: Value, captures: Captures
) -> bool | None:
    items = exact_items(value)
    if ast.MatchStar in map(type, parts) or getattr(value, "is_set", False):
        return None
    if items is not None:
        fits = len(items) == len(parts)
        return fits and _match_all(m, zip(parts, items, strict=True), captures)
    if type(value) is Data and value.kind == "tree":
        pairs = ((part, item_at(many(value), position)) for position, part in enumerate(parts))
        _match_all(m, pairs, captures)
    return None


def _matches_class(
    m: Machine, pattern: ast.MatchClass, value: Value, captures: Captures
) -> bool | None:
    answer = m.call(ISINSTANCE, Call(pattern.cls, [value, m.evaluate(pattern.cls)]))
    if type(answer) is not Const:
        return None
    if not answer.value or not (pattern.patterns or pattern.kwd_patterns):
        return bool(answer.value)
    if type(value) is not Instance or value.cls.find("__match_args__"):
        return None
    cls = value.cls
    ordered = [
        name for name, field in cls.fields.items() if field.in_init and not field.is_keyword_only
    ]
    if len(pattern.patterns) > len(ordered) * cls.takes_fields_in_order:
        return None
    fields = [*ordered[: len(pattern.patterns)], *pattern.kwd_attrs]
    parts = [m.attribute(value, name, pattern.cls) for name in fields]
    return _match_all(
        m, zip([*pattern.patterns, *pattern.kwd_patterns], parts, strict=True), captures
    )


def _match_all(
    m: Machine, pairs: Iterable[tuple[ast.pattern, Value]], captures: Captures
) -> bool | None:
    answers = [_matches(m, pattern, value, captures) for pattern, value in pairs]
    return False if False in answers else None if None in answers else True
