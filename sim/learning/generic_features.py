"""The features of a game that has none of its own: the view's numbers, and what each option would change."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, Final, NamedTuple

import numpy as np

from ..engine.features import Candidate, Features, Situation
from ..engine.game import Game
from ..engine.state import MAX_SEATS, BaseView
from ..kernels.chance import Rng
from ..kernels.kernel import address_of, clear, inline, kernel, scratch, struct_at
from ..kernels.structs import (
    Array,
    Float,
    Float32,
    Int,
    Int8,
    Int16,
    Int32,
    Layout,
    List,
    Nested,
    Records,
    Struct,
    fields_of,
)

_MOST_NUMBERS: Final = 512  # of a view; smaller fields come first
_MOST_OF_AN_OPTION: Final = 64
_VALUES: Final = 8  # an option's number below this is also told as one of so many kinds
_FORMS: Final = {"?": 0, "b": 0, "h": 1, "i": 2, "l": 3, "q": 3, "f": 4, "d": 5}
_ONES: list[Any] = [
    Layout("One", (Struct,), {"value": kind()}) for kind in (Int8, Int16, Int32, Int, Float32, Float)
]
_Byte, _Short, _Half, _Word, _Single, _Double = _ONES


class _Number(NamedTuple):
    """Where one lies in its struct."""

    offset: int
    form: int
    # In a row with an entry for each seat, the learner's own comes first.
    seat: int = 0
    seat_stride: int = 0
    # In a list it counts as 0 beyond the length.
    place: int = -1
    length_offset: int = 0
    length_form: int = 0


def _numbers_of(layout: type[Struct], in_list: bool = False) -> Iterator[tuple[str, _Number]]:
    """Those of its documented fields."""
    fields = fields_of(layout)
    for name, field in sorted(fields.items(), key=lambda item: item[1].dtype.itemsize):
        if not field.doc or (issubclass(layout, BaseView) and name in fields_of(BaseView)):
            continue
        if field.length and in_list:
            continue
        shape, size = field.dtype.shape, field.dtype.base.itemsize
        by_seat = field.length == "players"
        inner = (
            list(_numbers_of(field.layout, in_list or bool(shape)))
            if isinstance(field, List | Nested)
            else [("", _Number(0, _FORMS[field.dtype.base.char]))]
        )
        for count, index in enumerate(np.ndindex(shape)):
            for part, number in inner:
                number = number._replace(offset=field.offset + count * size + number.offset)
                if by_seat:
                    number = number._replace(seat=index[0], seat_stride=field.dtype.itemsize // shape[0])
                elif field.length:
                    length = fields[field.length]
                    number = number._replace(
                        place=index[0], length_offset=length.offset, length_form=_FORMS[length.dtype.char]
                    )
                elif number.place >= 0:
                    number = number._replace(length_offset=field.offset + number.length_offset)
                yield name + "".join(f"[{each}]" for each in index) + f".{part}" * bool(part), number


@inline
def _value_at(address: int, form: int) -> float:
    if form == 0:
        return float(struct_at(address, _Byte).value)
    if form == 1:
        return float(struct_at(address, _Short).value)
    if form == 2:
        return float(struct_at(address, _Half).value)
    if form == 3:
        return float(struct_at(address, _Word).value)
    if form == 4:
        return float(struct_at(address, _Single).value)
    return float(struct_at(address, _Double).value)


@inline
def _read(base: int, number: Any, seat: int, players: int) -> float:
    offset, form, own, stride, place, length_offset, length_form = number
    if own >= players or (place >= 0 and place >= _value_at(base + int(length_offset), length_form)):
        return 0.0
    steps = seat - players * (own + seat >= players)
    return _value_at(base + int(offset + steps * stride), form)


def _with_names(base: type[Struct], fields: dict[str, Any], **named: list[str]) -> tuple[Any, Any]:
    """A layout with a feature for each name, and one of the same memory with a row for each keyword."""
    each = {f"{row}.{name}": Float32() for row, names in named.items() for name in names}
    rows = {row: Array(Float32, len(names)) for row, names in named.items()}
    return Layout(base.__name__, (base,), fields | each), Layout(base.__name__, (base,), fields | rows)


@cache
def features_of(game: Game) -> Features:
    """Its own, or else the generic ones."""
    if game.features:
        return game.features
    found = _numbers_of(game.view)
    in_view = dict(pair for pair, _ in zip(found, range(_MOST_NUMBERS), strict=False))
    in_option = dict(list(_numbers_of(game.option))[:_MOST_OF_AN_OPTION])
    # A spare row keeps a table from being empty.
    view_table, option_table = (np.array([*each.values(), _Number(0, 0)]) for each in (in_view, in_option))
    view_count, option_count = len(in_view), len(in_option)
    situation, situation_rows = _with_names(
        Situation,
        {
            "decision": Array(Float32, len(game.decisions)),
            "seat": Array(Float32, MAX_SEATS),
            "players": Array(Float32, MAX_SEATS + 1),
            "score": Array(Float32, MAX_SEATS),
            "lead": Float32(),
        },
        seen=list(in_view),
    )
    candidate, candidate_rows = _with_names(
        Candidate,
        {"ends": Float32(), "moves_again": Float32(), "scores": Array(Float32, MAX_SEATS)},
        option=list(in_option),
        kind=[f"{name}={value}" for name in in_option for value in range(_VALUES)],
        change=list(in_view),
    )
    state_layout, sample, apply, show, score = game.state, game.sample, game.apply, game.show, game.score

    @kernel
    def imagine(view: Any, state: Any) -> None:
        """Always with the same chance, so that the features are a function of the view."""
        sample(view, state, scratch(Rng))
        clear(state.tally)

    @inline
    def describe_view(view: Any, state: Any, told: Any) -> None:
        seat, players, best = view.seat, view.players, -np.inf
        told.decision[view.decision] = told.seat[seat] = told.players[players] = 1.0
        for step in range(players):
            other = (seat + step) % players
            told.score[step] = score(state, other) + state.lead.handicap[other]
            best = max(best, told.score[step]) if step else best
        told.lead = told.score[0] - best if players > 1 else 0.0
        for index in range(view_count):
            told.seen[index] = _read(address_of(view), view_table[index], seat, players)

    @inline
    def describe_change(state: Any, seat: int, before: Any, told: Any) -> None:
        told.ends, told.moves_again = state.over, state.seat == seat
        state.seat = seat
        show(state)
        for step in range(state.players):
            other = (seat + step) % state.players
            told.scores[step] = score(state, other) + state.lead.handicap[other] - before.score[step]
        for index in range(view_count):
            after = _read(address_of(state), view_table[index], seat, state.players)
            told.change[index] = after - before.seen[index]

    @kernel
    def describe(
        view: Any, options: Records[Any], situation: Any, candidates: Records[Any], rng: Rng, spare: int
    ) -> int:
        state, before = struct_at(spare, state_layout), struct_at(address_of(situation), situation_rows)
        imagine(view, state)
        describe_view(view, state, before)
        for index, option in enumerate(options):
            told = struct_at(address_of(candidates[index]), candidate_rows)
            clear(told)
            told.index = index
            for field in range(option_count):
                value = told.option[field] = _read(address_of(option), option_table[field], 0, 1)
                if 0 <= value < _VALUES:
                    told.kind[field * _VALUES + int(value)] = 1.0
            if index:
                imagine(view, state)
            apply(state, option)
            describe_change(state, view.seat, before, told)
        return len(options)

    return Features(situation, candidate, describe, game.new_state)
