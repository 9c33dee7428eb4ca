"""What is recorded about PRNG keys."""

import ast
from typing import Literal, NamedTuple

from jaxlint.domain.context import Guard, Place, Repeat
from jaxlint.domain.record import slotted
from jaxlint.domain.values import Data, Identity
from jaxlint.source import Node


@slotted
class Seed:
    """One evaluation of `jax.random.key(seed)` on a seed that is not traced."""

    place: Place
    repeats: tuple[Repeat, ...]
    born: int
    is_literal: bool  # Written in the source, so no caller can vary it.


def are_seeded_apart(first: Seed | None, second: Seed | None) -> bool:
    """`fold_in` may copy a seed's record, so its time says which evaluation it stands for."""
    return first is not None and second is not None and first.born != second.born


class Derivation(NamedTuple):
    how: Literal["split", "fold"]
    place: Place
    parent: Identity
    length: Identity | None = None  # The unknown number of keys that a split gives.
    seed: Seed | None = None  # Of the parent. With traced data folded in, the key itself has none.


def seed_behind(key: Data) -> Seed | None:
    return key.notes.seed or (key.notes.derivation and key.notes.derivation.seed)


class Rows(NamedTuple):
    """The array that a key shuffles or chooses from."""

    identity: Identity
    is_named: bool
    is_range: bool


class Spend(NamedTuple):
    """A key was drawn from, split, or handed to something presumed to do either."""

    key: Data
    how: Literal["draw", "split", "presumed"]
    by: str  # The sampler, or what the program calls the callable that was handed the key.
    place: Place  # Of the key, if it is written as an argument.
    guards: tuple[Guard, ...]
    born: int
    rows: Rows | None = None
    draws: bool = False  # The callable's name or its text says that it does.
    is_single: bool = False  # It draws one number, and so no batch.
    statement: ast.stmt | None = None  # The one that holds `place`, unless a lambda does.
    call: Node | None = None  # The one that spends it.
    kept: Place | None = None  # Where it was afterwards returned or stored.
    reported: bool = False
    # The functions in which it was reported as reused. If there is none, the report holds for all.
    reported_in: tuple[ast.AST | None, ...] = ()
    rehearsal: int = 0  # When the call began whose result nothing reads, if it lies in one.
