"""Piles and decks, as a game's rules use them. Only their methods change them, so they are always sound."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, Final

import numpy as np

from ..errors import Misuse
from ..kernels.chance import Rng, random_below
from ..kernels.kernel import inline, kernel
from ..kernels.structs import ITEM_SHIFT, Array, Int, Int16, Layout, Rows, Struct

_LOW_BITS: Final = 2**ITEM_SHIFT - 1


class Cards(Struct):
    """What a pile and a deck share. A deck's bytes begin with those of a pile of the same cards."""

    _size = Int("How many cards it holds.")
    _counts: Any  # of each card

    @inline
    def __len__(self) -> int:
        return self._size

    @inline
    def __contains__(self, card: int) -> bool:
        return bool(0 <= card < len(self._counts) and self._counts[card] > 0)

    @inline
    def count(self, card: int) -> int:
        return int(self._counts[card]) if 0 <= card < len(self._counts) else 0

    @inline
    def clear(self) -> None:
        self._size = 0
        for card in range(len(self._counts)):
            self._counts[card] = 0

    @kernel
    def take_all(self: Any, other: Any) -> None:
        for index in range(len(other) - 1, -1, -1):
            card = other[index]
            other.remove(card)
            self.add(card)

    def __iter__(self: Any) -> Iterator[int]:
        cursor = 0
        while cursor := self._after(cursor):
            yield cursor >> ITEM_SHIFT

    def __repr__(self) -> str:
        return repr(list(self))


class _Pile(Cards):
    """It reads as a list from its lowest card to its highest."""

    @inline
    def add(self: Any, card: int, count: int = 1) -> None:
        self._enter(card, count)

    @inline
    def remove(self, card: int) -> None:
        if card not in self:
            raise Misuse("removed a {card} from a pile that holds none.")
        self._counts[card] -= 1
        self._size -= 1

    @kernel
    def draw(self, rng: Rng) -> int:
        if self._size == 0:
            raise Misuse("drew from an empty pile.")
        card: int = self[random_below(rng, self._size)]
        self.remove(card)
        return card

    @kernel
    def __getitem__(self, index: int) -> int:
        size = self._size
        if not -size <= index < size:
            raise Misuse("read card {index} of a pile of {size}.")
        left, card = (index | 0) % size, 0
        while left >= self._counts[card]:
            left -= self._counts[card]
            card += 1
        return card

    @inline
    def _after(self, cursor: int) -> int:
        card: int = cursor >> ITEM_SHIFT
        given: int = cursor & _LOW_BITS
        while card < len(self._counts):
            if given < self._counts[card]:
                return (card << ITEM_SHIFT) + given + 1
            card, given = card + 1, 0
        return 0


class _Deck(Cards):
    """It reads as a list from the top, and is kept from the bottom."""

    _cards: Any

    @inline
    def add(self: Any, card: int, count: int = 1) -> None:
        self._enter(card, count)
        for index in range(self._size - count, self._size):
            self._cards[index] = card

    @kernel
    def insert(self: Any, index: int, card: int) -> None:
        size = self._size
        if not 0 <= index <= size:
            raise Misuse("put a card at place {index} of a deck of {size}.")
        self._enter(card, 1)
        for place in range(size, size - index, -1):
            self._cards[place] = self._cards[place - 1]
        self._cards[size - index] = card

    @kernel
    def remove(self, card: int) -> None:
        if card not in self:
            raise Misuse("removed a {card} from a deck that holds none.")
        place = self._size - 1
        while self._cards[place] != card:
            place -= 1
        for above in range(place + 1, self._size):
            self._cards[above - 1] = self._cards[above]
        self._counts[card] -= 1
        self._size -= 1

    @inline
    def draw(self, rng: Rng | None = None) -> int:
        if rng is not None:
            _ = rng.state  # so that `draw(3)` is refused
        if self._size == 0:
            raise Misuse("drew from an empty deck.")
        card = int(self._cards[self._size - 1])
        self._counts[card] -= 1
        self._size -= 1
        return card

    @kernel
    def shuffle(self, rng: Rng) -> None:
        cards = self._cards
        for last in range(self._size - 1, 0, -1):
            other = random_below(rng, last + 1)
            cards[last], cards[other] = cards[other], cards[last]

    @inline
    def __getitem__(self, index: int) -> int:
        size = self._size
        if not -size <= index < size:
            raise Misuse("read card {index} of a deck of {size}.")
        return int(self._cards[size - 1 - index if index >= 0 else -1 - index])

    @inline
    def _after(self, cursor: int) -> int:
        given: int = cursor & _LOW_BITS
        if given >= self._size:
            return 0
        return (int(self._cards[self._size - 1 - given]) << ITEM_SHIFT) + given + 1


@cache
def cards_layout(cards: tuple[int, ...], ordered: bool) -> Any:
    """For a place that can hold these cards, given in order of size."""
    room = np.bincount(cards)

    @inline
    def _enter(self: Any, card: int, count: int) -> None:
        if count < 0:
            raise Misuse("added {count} cards.")
        if not (0 <= card < len(room) and room[card]):
            raise Misuse("added a {card}, which is not among the cards that the place was declared with.")
        if self._counts[card] + count > room[card]:
            raise Misuse("added one {card} too many. Declare the place with each card as often as it occurs.")
        self._counts[card] += count
        self._size += count

    members = {"_enter": _enter, "_counts": Array(Int16, len(room), doc="How many of each card.")}
    if ordered:
        members["_cards"] = Rows(Int16, len(cards), length="_size", doc="From the bottom.")
    return Layout("Deck" if ordered else "Pile", (_Deck if ordered else _Pile,), members)
