"""Calls of a compiled function that only warm it up or time it, so that no result is used."""

import ast
from bisect import bisect_left
from typing import NamedTuple

from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Transformed
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.syntax import scopes

WAIT = "block_until_ready"
ONLY_WAITS = regex(rf"[\w.\[\]']*{WAIT}\(|[\w.]*tree[._]map\(.*{WAIT}")
CLOCK = regex(r"\b(time|perf_counter|monotonic|default_timer)\(\)")


class Outline(NamedTuple):
    """The statements of a function or a module, indexed so that a long script takes linear time."""

    statements: list[ast.stmt]
    positions: dict[ast.stmt, int]
    loops: dict[ast.stmt, ast.stmt]  # The innermost around each statement.
    mentions: dict[str, list[int]]  # The positions of those that read or bind each name.


def is_one(m: Machine, callee: Transformed, call: Call) -> bool:
    statement, function = m.frame.statement, m.frame.function
    if "nnx" in callee.name or not isinstance(statement, (ast.Expr, ast.Assign)):
        return False  # NNX changes its arguments in place.
    names = [scopes.dotted_name(target) for target in scopes.targets(statement)]
    names = [name for name in names if name != "_"]
    is_dropped = not names
    if _is_waited_for(call.node, statement.value):
        return is_dropped
    may_wait = len(names) == 1 and names[0].isidentifier() and WAIT in m.frame.scope.source.text
    if statement.value is not call.node or not (is_dropped or may_wait):
        return False
    owner = function.node if function else m.run.tree
    outline = _outline_of(owner) if owner else None
    if outline is None or statement not in outline.positions:
        return False
    if is_dropped:
        return _is_timed(outline.statements, outline.positions[statement])
    return _is_only_waited_for(_followers(outline, statement, names[0]), names[0])


@per_node
def _outline_of(owner: scopes.FunctionNode | ast.Module) -> Outline:
    outline = Outline(scopes.own_statements(owner), {}, {}, {})
    for position, statement in enumerate(outline.statements):
        outline.positions[statement] = position
        if type(statement) in (ast.For, ast.While):
            outline.loops.update(dict.fromkeys(scopes.statements([statement]), statement))
        names = {part.id for part in scopes.walk(statement) if type(part) is ast.Name}
        for name in names.union(scopes.bound_names(statement)):
            outline.mentions.setdefault(name, []).append(position)
    return outline


def _is_waited_for(call: ast.AST, wait: ast.expr) -> bool:
    if type(wait) is not ast.Call or scopes.last_name(wait.func) != WAIT:
        return False
    return call in (getattr(wait.func, "value", None), *scopes.arguments(wait))


def _is_timed(own: list[ast.stmt], position: int) -> bool:
    """Whether the clock is read just before the statement and just after."""
    around = (*own[position - 1 : position], *own[position + 1 : position + 2])
    readings = (line.value for line in around if type(line) is ast.Assign)
    return sum(bool(CLOCK.search(ast.unparse(reading))) for reading in readings) == 2


def _followers(outline: Outline, statement: ast.stmt, name: str) -> list[ast.stmt]:
    """Those that mention its result: within its loop if that reads it, else until rebound."""
    loop, mentions = outline.loops.get(statement), outline.mentions[name]
    loop = loop if loop and scopes.reads(loop, name) else None
    start = outline.positions[loop] if loop else outline.positions[statement] + 1
    found = []
    for index in range(bisect_left(mentions, start), len(mentions)):
        follower = outline.statements[mentions[index]]
        if loop and not scopes.encloses(loop, follower):
            break
        found.append(follower)
        if not loop and name in scopes.bound_names(follower):
            break
    return found


def _is_only_waited_for(followers: list[ast.stmt], name: str) -> bool:
    # Of a compound statement only the head counts, as its own statements follow it.
    reads = {
        read
        for s in followers
        for read in scopes.reads(s, name)
        if not isinstance(s, (ast.For, ast.While, ast.If)) or read.lineno < s.body[0].lineno
    }
    waits = (s for s in followers if type(s) is ast.Expr and ONLY_WAITS.match(ast.unparse(s)))
    return bool(reads) and reads == {read for s in waits for read in scopes.reads(s, name)}
