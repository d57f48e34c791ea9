"""Derives what a seat is shown, and the imagining of the rest, from who sees each field."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from ..kernels.chance import Rng, random_below, take_random
from ..kernels.kernel import address_of, assign, clear, inline, kernel, scratch, struct_at
from ..kernels.lanes import add_counts
from ..kernels.structs import Array, Int, Int16, Layout, Struct, fields_of, size_of
from .cards import cards_layout
from .declaration import Declaration
from .fields import (
    EVERYONE,
    NOBODY,
    OWN_BACK,
    OWNER,
    Deck,
    Grid,
    Number,
    Pile,
    is_bounded,
    sizes_name,
    start_of,
)
from .layouts import Layouts, pile_of, unseen_name

Step = Callable[[Any, Any], None]  # a kernel of the state, and a second argument that all steps share


class _Word(Struct):
    value = Int()


@inline
def _nothing(state: Any, shared: Any) -> None:
    pass


def _both(first: Step, second: Step) -> Step:
    @inline
    def both(state: Any, shared: Any) -> None:
        first(state, shared)
        second(state, shared)

    return both


def _in_turn(steps: Iterable[Step]) -> Step:
    return reduce(_both, list(steps) or [_nothing])


class _Places:
    """Where the fields of a game lie, in bytes."""

    def __init__(self, declared: Declaration, layouts: Layouts) -> None:
        self.declared, self._game, self._view = declared, fields_of(layouts.game), fields_of(layouts.view)

    def hidden(self, name: str) -> int:
        return self._game[name].offset

    def shown(self, name: str) -> int:
        return self._view[name].offset

    def stride(self, name: str, part: Any) -> int:
        """From one seat's to the next, or the whole if it has no owner."""
        return self._game[name].dtype.itemsize // (self.declared.players[1] if part.per_seat else 1)

    def table(self, places: Sequence[tuple[str, Pile | Deck]]) -> Any:
        """A row for each place: its offset and stride, that of its size, and three flags."""
        rows = [
            (
                self.hidden(name),
                self.stride(name, part),
                self.shown(sizes_name(name, part)),
                *(part.per_seat, part.seen_by == OWNER, isinstance(part, Deck)),
            )
            for name, part in places
        ]
        return np.array(rows, np.int64)


def _own_part(places: _Places, name: str, part: Any, showing: bool) -> Step:
    """Copies the seat's own part of a field to the view, or back."""
    hidden, stride, shown = places.hidden(name), places.stride(name, part), places.shown(name)
    block: Any = Layout("block", (Struct,), {"words": Array(Int, stride // 8)})

    @inline
    def copy_own(state: Any, shared: Any) -> None:
        own = struct_at(address_of(state) + hidden + state.seat * stride, block)
        seen = struct_at(address_of(state) + shown, block)
        assign(seen if showing else own, own if showing else seen)

    return copy_own


def _pooling(places: _Places, back: str, parts: Sequence[tuple[str, Pile | Deck]]) -> Step:
    """Shows the size of each hidden place, and which cards are in any of them."""
    table, pile, unseen = places.table(parts), pile_of(parts[0][1]), places.shown(unseen_name(back))
    apart = size_of(pile) * (back == OWN_BACK)

    @inline
    def pool_cards(state: Any, shared: Any) -> None:
        base = address_of(state)
        for seat in range(state.players if apart else 1):
            clear(struct_at(base + unseen + seat * apart, pile))
        for row in range(len(table)):
            for seat in range(state.players if table[row, 3] else 1):
                place = struct_at(base + int(table[row, 0] + seat * table[row, 1]), pile)
                struct_at(base + int(table[row, 2]) + 8 * seat, _Word).value = place._size
                if not (table[row, 4] and seat == state.seat):
                    pool = struct_at(base + unseen + seat * apart, pile)
                    add_counts(pool._counts, place._counts, 1)
                    pool._size += place._size

    return pool_cards


def _dealing(places: _Places, back: str, parts: Sequence[tuple[str, Pile | Deck]]) -> Step:
    """Deals the unseen cards at random, so that each place has its size."""
    table, pile, unseen = places.table(parts), pile_of(parts[0][1]), places.shown(unseen_name(back))
    cards, apart = tuple(sorted(parts[0][1].cards)), size_of(pile) * (back == OWN_BACK)
    most = len(cards) * sum(places.declared.players[1] if part.per_seat else 1 for _, part in parts)
    deck, lot = cards_layout(cards, True), Layout("lot", (Struct,), {"cards": Array(Int16, most)})

    @kernel
    def deal_pool(state: Any, rng: Rng, first: int, end: int) -> None:
        """To the places of the seats from `first` to `end`."""
        base, left = address_of(state), 0
        pool, loose = struct_at(base + unseen + first * apart, pile), scratch(lot).cards  # type: ignore[arg-type,var-annotated]
        for card in range(len(pool._counts)):
            for _ in range(pool._counts[card]):
                loose[left] = card
                left += 1
        for row in range(len(table)):
            for seat in range(first, end if table[row, 3] else 1):
                if table[row, 4] and seat == state.seat:
                    continue
                address = base + int(table[row, 0] + seat * table[row, 1])
                place = struct_at(address, pile)
                clear(place)
                place._size = struct_at(base + int(table[row, 2]) + 8 * seat, _Word).value
                for index in range(place._size):
                    card = take_random(rng, loose, left)
                    left -= 1
                    place._counts[card] += 1
                    if table[row, 5]:
                        struct_at(address, deck)._cards[index] = card

    @inline
    def deal_cards(state: Any, rng: Rng) -> None:
        for first in range(state.players if apart else 1):
            deal_pool(state, rng, first, first + 1 if apart else state.players)

    return deal_cards


def _guessing(places: _Places, name: str, part: Number | Grid) -> Step:
    """Draws each hidden number evenly from its range. One without a range is left to the file's `sample`."""
    hidden, stride, per_seat = places.hidden(name), places.stride(name, part), part.per_seat
    low, values = (part.low, part.high - part.low + 1) if is_bounded(part) else (start_of(part), 1)

    @inline
    def guess_numbers(state: Any, rng: Rng) -> None:
        for offset in range(0, stride * (state.players if per_seat else 1), 8):
            struct_at(address_of(state) + hidden + offset, _Word).value = low + random_below(rng, values)

    return guess_numbers


def show_and_imagine(declared: Declaration, layouts: Layouts) -> tuple[Step, Step]:
    """The first writes the rest of the view. The second, given an rng, fills the hidden fields from it."""
    places, backs = _Places(declared, layouts), declared.hidden_cards().items()
    owned = [pair for pair in declared.of_kind(Number, Grid, Pile, Deck) if pair[1].seen_by == OWNER]
    numbers = [pair for pair in declared.of_kind(Number, Grid) if pair[1].seen_by != EVERYONE]
    showing = [
        *(_own_part(places, *pair, True) for pair in owned),
        *(_pooling(places, *pair) for pair in backs),
    ]
    imagining = [
        *(_guessing(places, *pair) for pair in numbers),
        *(_dealing(places, *pair) for pair in backs),
        *(_own_part(places, *pair, False) for pair in owned),
    ]
    return _in_turn(showing), _in_turn(imagining)


def reshuffle(declared: Declaration, layouts: Layouts) -> Step:
    """Given an rng, deals anew the cards that nobody sees, among their own places."""
    places, steps = _Places(declared, layouts), []
    for back, parts in declared.hidden_cards().items():
        if unseen := [(name, part) for name, part in parts if part.seen_by == NOBODY]:
            steps += [_pooling(places, back, unseen), _dealing(places, back, unseen)]
    return _in_turn(steps)
