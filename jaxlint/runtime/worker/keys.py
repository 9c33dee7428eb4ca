"""Key faults: the very key that the finding names was spent more than once."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import jax
import numpy as np

from jaxlint.runtime.records import Reuse, Suspect
from jaxlint.runtime.worker import ledger, markers, values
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
        self.shared: dict[bytes, int] = {}
        self.saw_first = False

    def saw(self, value: Any, holder: Reader) -> Any:
        for key in _keys_in(value):
            if self.suspect.code == "JAX204" and not markers.is_tracing():
                jax.effects_barrier()
                self._check_kept(np.asarray(values.bits(key)))
            markers.mark(self._passed, values.bits(key))
        return value

    def stored(self, target: Reader) -> None:
        if target:
            self.saw(target(), None)

    def saw_related(self, value: Any) -> None:
        self.saw_first = True

    def _check_kept(self, bits: Any) -> None:
        for key in ledger.each_key(bits):
            for use in self.probes.ledger.uses.get(key, [])[:1]:
                where = use.site.stack[-1] if use.site.stack else "library code"
                self.confirm(
                    f"the key {ledger.shown(key)} was kept "
                    f"after `{use.site.function}` at {where} had spent it"
                )

    def _passed(self, copies: int, shard: int, bits: Any) -> None:
        for key in ledger.each_key(bits):
            if shard == 0 and (key in self.passes or len(self.passes) < MAX_WATCHED):
                self.passes[key] += 1
                self.shared[key] = copies

    def review(self) -> None:
        book, code = self.probes.ledger, self.suspect.code
        for key, passes in list(self.passes.items()):
            for member in book.family(key):
                uses = book.repeats(member)
                if uses and self._is_this_fault(uses, passes):
                    self.confirm(ledger.account(member, uses))
                elif code in ("JAX203", "JAX206") and self.shared[key] > 1:
                    for use in book.uses.get(member, []):
                        if use.copies > 1:
                            self.confirm(
                                f"all {use.copies} items of a `vmap` gave the key "
                                f"{ledger.shown(member)} to `{use.site.function}`"
                            )

    def _is_this_fault(self, uses: list[ledger.Use], passes: int) -> bool:
        if self.suspect.code in TWO_PLACES and self.suspect.related:
            # A caller that hands in one key twice does not prove reuse within the function.
            return len(uses) > passes or len({use.site for use in uses}) > 1
        return passes > 1 or self.suspect.code in ("JAX204", *TWO_PLACES)

    def conclude(self) -> None:
        book = self.probes.ledger
        # The finding may name a call or a container, in which the probe finds no key.
        for key in list(book.uses) if not self.passes else ():
            uses = book.repeats(key)
            here = [use for use in uses if any(map(self.suspect.span.meets, use.site.stack))]
            if here and self._is_this_fault(uses, len(here)):
                self.confirm(ledger.account(key, uses))
        counts = [len(book.uses.get(key, [])) for key in self.passes]
        if counts and set(counts) == {1} and set(self.passes.values()) == {1}:
            is_pair = self.suspect.code in TWO_PLACES and self.suspect.related
            if self.saw_first if is_pair else len(counts) > 1 and self.probes.is_whole_program:
                self.acquittal = "each key that passed here was spent exactly once"
        self.passes.clear()


class SameOnShards(Witness):
    doubt = "no two shards drew from the same key here; it takes a mesh of several devices"

    def review(self) -> None:
        for key, uses in list(self.probes.ledger.uses.items()) if self.reached else ():
            here = [use for use in uses if any(map(self.suspect.span.meets, use.site.stack))]
            if len(shards := {use.shard for use in here}) > 1:
                return self.confirm(
                    f"{len(shards)} shards gave the key {ledger.shown(key)} "
                    f"to `{here[0].site.function}`"
                )
        return None


def reuses(book: ledger.Ledger, explained: set[bytes]) -> Iterator[Reuse]:
    """The reuse that no finding accounts for.

    A key that is split twice repeats all its descendants, so each pair of places speaks once,
    and not at all if it only repeats what an earlier reuse began.
    """
    begun: list[tuple[object, object]] = []
    for key in list(book.uses):
        if uses := book.repeats(key):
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
