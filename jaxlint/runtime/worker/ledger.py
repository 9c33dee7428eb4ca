"""A record of every key that the program spends, by value: typed or legacy, eager or compiled."""

import functools
import inspect
import itertools
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import jax
import numpy as np

from jaxlint.runtime.records import Span
from jaxlint.runtime.worker import frames, markers, values, walker

NOT_SPENDING = {"key_data", "key_impl", "key_dtype", "wrap_key_data"}
MAX_KEYS = 200_000
MAX_BATCH = 64
MAX_USES = 16


class Site(NamedTuple):
    """One call of a `jax.random` function, as it was traced."""

    function: str
    stack: tuple[Span, ...]
    branch: tuple[Span, ...]  # The user frames around the innermost `cond` or `switch`.
    arm: object  # The code of the branch function.
    is_in_while: bool = False


class Moment(NamedTuple):
    """When a use was traced. An accelerator runs one program's callbacks in any order."""

    program: tuple[Span, ...] = ()  # The user frames around the outermost trace.
    number: int = 0


class Use(NamedTuple):
    site: Site
    copies: int  # How many items of a `vmap` share it.
    shard: int
    traced: Moment = Moment()
    # Under `vmap`, a `while_loop` runs its body for the items that have finished too.
    may_be_idle: bool = False


class Ledger:
    def __init__(self, is_paused: Callable[[], bool]) -> None:
        self.uses: dict[bytes, list[Use]] = {}
        self.children: dict[bytes, set[bytes]] = {}  # By `fold_in`, which spends nothing.
        self._is_paused = is_paused
        self._thread = threading.local()
        self._numbers = itertools.count()

    def clear(self) -> None:
        self.uses.clear()
        self.children.clear()

    def replacements(self) -> Iterator[tuple[Any, Any]]:
        for name, function in list(vars(jax.random).items()):
            is_candidate = inspect.isfunction(function) and name not in NOT_SPENDING
            if is_candidate and list(inspect.signature(function).parameters)[:1] == ["key"]:
                yield function, self._recording(name, function)

    def _recording(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def replacement(key: Any, *args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            # One call is one use: the insides of some samplers look like reuse.
            # Some run only when the program is lowered, long after that call.
            is_inner = sys._getframe(1).f_globals.get("__name__", "").startswith("jax._src.random")
            if is_inner or getattr(self._thread, "is_inside", False) or self._is_paused():
                return function(key, *args, **kwargs)
            self._thread.is_inside = True
            try:
                result = function(key, *args, **kwargs)
            finally:
                self._thread.is_inside = False
            with suppress(Exception):  # A key that cannot be read must not stop the program.
                if name == "fold_in":
                    markers.mark(self._folded, values.bits(key), values.bits(result))
                elif name == "clone":
                    markers.mark(self._cloned, values.bits(key))
                else:
                    site = _site(name)
                    traced = Moment(_around_the_trace(site.stack), next(self._numbers))
                    spent = functools.partial(self._spent, site, traced=traced)
                    markers.mark(spent, values.bits(key))
            return result

        return replacement

    def _spent(self, site: Site, copies: int, shard: int, bits: Any, traced: Moment) -> None:
        may_be_idle = site.is_in_while and bits.ndim > 1
        for key in each_key(bits):
            if key in self.uses or len(self.uses) < MAX_KEYS:
                uses = self.uses.setdefault(key, [])
                if sum(use.shard == shard for use in uses) < MAX_USES:
                    _insert(uses, Use(site, copies, shard, traced, may_be_idle))

    def _folded(self, copies: int, shard: int, parent_bits: Any, child_bits: Any) -> None:
        parents, children = each_key(parent_bits), each_key(child_bits)
        if len(self.children) < MAX_KEYS:
            for index, child in enumerate(children):
                own = self.children.setdefault(parents[index % len(parents)], set())
                if len(own) < MAX_BATCH:
                    own.add(child)

    def _cloned(self, copies: int, shard: int, bits: Any) -> None:
        for key in each_key(bits):  # The user asks for the same bits again.
            self.uses.pop(key, None)

    def in_order(self) -> list[bytes]:
        """The keys by their first use, so that one comes before those that were made from it."""
        began: dict[tuple[Span, ...], int] = {}
        ranks = {}
        for arrival, (key, uses) in enumerate(list(self.uses.items())):
            program, number = uses[0].traced if uses else Moment()
            ranks[key] = began.setdefault(program, arrival) if program else arrival, number
        return sorted(ranks, key=ranks.__getitem__)

    def family(self, key: bytes) -> list[bytes]:
        """A key, and those folded from it."""
        found = [key]
        for member in found:
            found += [c for c in sorted(self.children.get(member, ())) if c not in found]
            if len(found) > MAX_BATCH:
                break
        return found

    def repeats(self, key: bytes) -> list[Use]:
        """The uses of a key on one shard, if there are several that do not exclude each other."""
        uses = self.uses.get(key, [])
        if len(uses) < 2:
            return []
        shard = Counter(use.shard for use in uses).most_common(1)[0][0]
        first, *later = (use for use in uses if use.shard == shard)
        later = [use for use in later if not _are_branches(first.site, use.site)]
        return [first, *later] if later else []


def _insert(uses: list[Use], new: Use) -> None:
    """Keep the uses in the order of the source where one program made them."""
    program, number = new.traced
    position = len(uses)
    while program and position and uses[position - 1].traced.program == program:
        if uses[position - 1].traced.number <= number:
            break
        position -= 1
    uses.insert(position, new)


def _around_the_trace(stack: tuple[Span, ...]) -> tuple[Span, ...]:
    users = inside = 0
    for frame in frames.outwards() if markers.is_tracing() else ():
        users += frames.is_users(frame.f_code.co_filename)
        if frame.f_code.co_filename.endswith("partial_eval.py"):
            inside = users
    return stack[: len(stack) - inside] if inside else ()


def _are_branches(first: Site, second: Site) -> bool:
    """Under `vmap` every branch of a `cond` executes, and one result is kept."""
    return bool(first.branch) and first.branch == second.branch and first.arm != second.arm


def _site(function: str) -> Site:
    stack, inside = frames.user_stack(), list[object]()
    is_in_while = any(frame.f_code.co_name == "while_loop" for frame in frames.outwards())
    for frame in frames.outwards():
        if frame.f_code.co_filename.endswith("conditionals.py"):
            arm = inside[-1] if inside else function
            return Site(function, stack, stack[: len(stack) - len(inside)], arm, is_in_while)
        if frames.is_users(frame.f_code.co_filename):
            inside.append(frame.f_code)
    return Site(function, stack, (), None, is_in_while)


def each_key(bits: Any) -> list[bytes]:
    return [row.tobytes() for row in bits.reshape(-1, bits.shape[-1])[:MAX_BATCH]]


def shown(key: bytes) -> str:
    if len(key) == walker.NAME_BYTES:
        return "one key of the jaxpr"
    return "the key [" + ", ".join(map(str, np.frombuffer(key, np.uint32))) + "]"


def account(key: bytes, uses: list[Use]) -> str:
    first, second = uses[0].site, next((u.site for u in uses if u.site != uses[0].site), None)

    def told(site: Site, other: Site) -> str:
        return f"`{site.function}` at {parting(site.stack, other.stack) or 'library code'}"

    if second is None:
        return f"{shown(key)} was spent again and again by {told(first, first)}"
    return f"{shown(key)} was spent by {told(first, second)} and by {told(second, first)}"


def parting(stack: tuple[Span, ...], other: tuple[Span, ...]) -> Span | None:
    """Where `stack` leaves `other`: in the innermost function that sees both."""
    differing = (own for own, theirs in zip(stack, other, strict=False) if own != theirs)
    return next(differing, stack[-1] if stack else None)
