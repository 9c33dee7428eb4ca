"""Key faults: the very key that the finding names was spent more than once."""

from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile
from typing import TYPE_CHECKING, Any

import jax
import numpy as np

from jaxlint.runtime.records import Reuse, Suspect
from jaxlint.runtime.worker import calls, ledger, markers, values, walker
from jaxlint.runtime.worker.witness import Reader, Witness

if TYPE_CHECKING:
    from jaxlint.runtime.worker.probes import Probes

# These name two places. The other rules name one place that runs again and again.
TWO_PLACES = ("JAX201", "JAX207", "JAX208")
MAX_WATCHED = 256


def _keys_in(value: Any) -> Iterator[Any]:
    for part in values.parts(value):
        is_array = isinstance(part, jax.Array | np.ndarray)
        if values.is_key(part) or (is_array and part.dtype == "uint32" and part.shape[-1:] == (2,)):
            yield part


class KeyFault(Witness):
    doubt = "no key that passed here was spent twice, but the code may have to run more often"

    def __init__(self, suspect: Suspect, probes: "Probes") -> None:
        super().__init__(suspect, probes)
        self.passes: Counter[bytes] = Counter()  # How often each key came by.
        self._first: set[bytes] = set()  # The keys at the place of the first use.
        self._is_pair = suspect.code in TWO_PLACES and bool(suspect.related)

    def saw(self, value: Any, holder: Reader) -> Any:
        for key in _keys_in(value):
            if self.suspect.code == "JAX204" and not markers.is_tracing() and not self.proof:
                jax.effects_barrier()
                self._check_kept(np.asarray(values.bits(key)))
            markers.mark(self._passed, values.bits(key))
        return value

    def stored(self, target: Reader) -> None:
        if target:
            self.saw(target(), None)

    def saw_related(self, value: Any) -> None:
        for key in _keys_in(value) if self._is_pair else ():
            markers.mark(self._passed_first, values.bits(key))

    def _check_kept(self, bits: Any) -> None:
        for key in ledger.each_key(bits):
            for use in self.probes.ledger.uses.get(key, [])[:1]:
                where = use.site.stack[-1] if use.site.stack else "library code"
                spender = f"`{use.site.function}` at {where}"
                self.confirm(f"{ledger.shown(key)} was kept after {spender} had spent it")

    def _passed(self, copies: int, shard: int, bits: Any) -> None:
        for key in ledger.each_key(bits):
            if shard == 0 and (key in self.passes or len(self.passes) < MAX_WATCHED):
                self.passes[key] += 1

    def _passed_first(self, copies: int, shard: int, bits: Any) -> None:
        if len(self._first) < MAX_WATCHED:
            self._first.update(ledger.each_key(bits))

    def review(self) -> None:
        for key, passes in list(self.passes.items()):
            for member in self.probes.ledger.family(key):
                self._judge(member, passes)

    def _review_by_place(self) -> None:
        """The finding may name a call or a transform, in which the probe finds no key."""
        if not self.passes or self.suspect.code == "JAX203":
            for key, uses in list(self.probes.ledger.uses.items()):
                if here := sum(any(map(self.suspect.span.meets, use.site.stack)) for use in uses):
                    self._judge(key, here)

    def _judge(self, key: bytes, passes: int) -> None:
        book, code = self.probes.ledger, self.suspect.code
        if uses := book.repeats(key):
            if self._is_pair:
                # A caller that hands in one key twice does not prove reuse within the function.
                is_this_fault = len(uses) > passes or len({use.site for use in uses}) > 1
            else:
                is_this_fault = passes > 1 or code in ("JAX204", *TWO_PLACES)
            if is_this_fault:
                self.confirm(ledger.account(key, uses))
        for use in book.uses.get(key, []) if code in ("JAX203", "JAX206") else ():
            if use.copies > 1:
                items = f"all {use.copies} items of a `vmap`"
                self.confirm(f"{items} gave {ledger.shown(key)} to `{use.site.function}`")

    def before_call(self, call: calls.Call) -> None:
        """What the jaxpr alone shows needs no memory and no compiler."""
        jax.effects_barrier()
        book, jaxpr = self.probes.ledger, call.traced().jaxpr
        real = book.uses, book.children, self.passes, self._first
        try:
            for arm in (0, 1):
                book.uses, book.children, self.passes, self._first = {}, {}, Counter(), set()
                walker.Walk(arm).program(jaxpr)
                self.review()
                self._review_by_place()
        finally:
            book.uses, book.children, self.passes, self._first = real

    def conclude(self) -> None:
        self._review_by_place()
        book = self.probes.ledger
        is_clean = bool(self.passes) and all(
            passes == 1 and [use.copies for use in book.uses.get(key, [])] == [1]
            for key, passes in self.passes.items()
        )
        if self._is_pair:
            is_clean &= bool(self._first) and self._first.isdisjoint(self.passes)
        else:
            is_repeated = len(self.passes) > 1 and self.probes.is_whole_program
            is_clean &= is_repeated and self.suspect.code in ("JAX202", "JAX205", "JAX206")
        if is_clean:
            self.acquittal = "each key that passed here was spent exactly once"
        self.passes.clear()
        self._first.clear()


class SameOnShards(Witness):
    doubt = "the line ran on one shard alone; it takes a mesh of several devices"

    def review(self) -> None:
        for key, uses in list(self.probes.ledger.uses.items()) if self.reached else ():
            if any(use.shard for use in uses):
                self.doubt = "no two shards drew from the same key here"
            # Each shard may split the shared key, and then take a part of its own.
            draws = (use for use in uses if use.site.function != "split")
            here = [use for use in draws if any(map(self.suspect.span.meets, use.site.stack))]
            if len({use.shard for use in here}) > 1:
                return self.confirm(
                    f"several shards gave {ledger.shown(key)} to `{here[0].site.function}`"
                )
        return None


def reuses(book: ledger.Ledger, explained: set[bytes]) -> Iterator[Reuse]:
    """The reuse that no finding accounts for.

    A key that is split twice repeats all its descendants, so each pair of places speaks once,
    and not at all if it only repeats what an earlier reuse began.
    """
    begun: list[tuple[object, object]] = []
    for key in book.in_order():
        uses = list(dropwhile(lambda use: use.may_be_idle, book.repeats(key)))
        if len(uses) > 1:
            first = uses[0].site
            second = next((use.site for use in uses if use.site != first), first)
            if first == second:
                pair: tuple[object, object] = (first.stack[:1], None)
            else:
                pair = (
                    ledger.parting(first.stack, second.stack),
                    ledger.parting(second.stack, first.stack),
                )
            is_echo = pair in begun or (first == second and bool(begun))
            begun += [] if is_echo else [pair]
            if first.stack and second.stack and key not in explained and not is_echo:
                yield Reuse(first.stack, second.stack, ledger.account(key, uses))
