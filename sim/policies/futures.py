"""Lets a user's policy look ahead. A future is drawn from the view, and has no way to the true state."""

from __future__ import annotations

from functools import cache
from typing import Any

from ..engine.game import Game
from ..engine.settings import Settings
from ..errors import Misuse
from ..kernels.kernel import (
    address_if,
    address_of,
    assign,
    inline,
    kernel,
    records_at,
    shown_at,
    shown_row_at,
    struct_at,
)
from ..kernels.structs import Array, Int, Layout, Struct, size_of
from ..native.calls import RAISED
from .advisers import Counsel, adviser_layout
from .branches import APPLY, IMAGINE, PLAY, SCORE, SEAT, SHOW, Branch, new_branch, obeyed
from .equipment import AskedInVain, Case


class _Future(Struct):
    case = Int()
    branch = Int()
    drawn_for = Int()  # the number of the case


def new_future(game: Game, settings: Settings, players: int, case: Case) -> _Future:
    future = _Future()
    future.branch = address_of(vars(future).setdefault("kept", new_branch(game, settings, players)))
    future.case = address_of(case)
    return future


@inline
def _drawn(address: int) -> Branch:
    future = struct_at(address, _Future)
    if future.drawn_for != struct_at(future.case, Case).number:
        raise Misuse("used a future that is empty. At each decision, begin with its imagine or its copy.")
    return struct_at(future.branch, Branch)


@inline
def _drawn_anew(address: int) -> Branch:
    future = struct_at(address, _Future)
    case, branch = struct_at(future.case, Case), struct_at(future.branch, Branch)
    future.drawn_for, branch.source = case.number, case.shown
    return branch


@kernel
def _do(branch: Branch, order: int, number: int) -> int:
    result = obeyed(branch, order, number)
    if result == RAISED:
        raise AskedInVain
    return result


@inline
def _seat(branch: Branch, seat: int) -> int:
    if not 0 <= seat < branch.batch.table.players:
        raise Misuse("named the seat {seat} of a future. Seats count from 0, as view.seat does.")
    return seat | 0  # with `|`, a fraction does not compile


@cache
def future_layout(game: Game) -> Any:
    state_layout, view_layout, option_layout, adviser = (
        game.state,
        game.view,
        game.option,
        adviser_layout(game),
    )
    row: Any = Layout("row", (Struct,), {"words": Array(Int, size_of(option_layout) // 8)})

    @kernel
    def find(branch: Branch, option: int) -> int:
        """Its index. The rules check nothing, so they are given only an option that they have listed."""
        wanted, size = struct_at(option, row).words, len(struct_at(option, row).words)
        for index, listed in enumerate(records_at(branch.options, row, branch.count)):
            same = 0
            while same < size and listed.words[same] == wanted[same]:
                same += 1
            if same == size:
                return index
        raise Misuse("applied an option that is not legal in that future. Take one of its options().")

    @kernel
    def imagine(self: Any, key: int) -> None:
        _do(_drawn_anew(self._future), IMAGINE, key | 0)

    @kernel
    def copy(self: Any, other: Any) -> None:
        source = _drawn(other._future)
        branch = _drawn_anew(self._future)
        assign(struct_at(branch.state, state_layout), struct_at(source.state, state_layout))
        assign(records_at(branch.options, row, source.count), records_at(source.options, row, source.count))
        branch.count, branch.moves, branch.key = source.count, source.moves, source.key

    @kernel
    def options(self: Any) -> Any:
        branch = _drawn(self._future)
        return shown_row_at(branch.options, option_layout, branch.count)

    @kernel
    def apply(self: Any, option: Any) -> None:
        branch, address = _drawn(self._future), address_if(option, option_layout)
        if address == 0:
            raise Misuse("gave apply something that is no option. Write apply(options[index]).")
        _do(branch, APPLY, find(branch, address))

    @kernel
    def play(self: Any, policy: Any, until: Any = None) -> None:
        branch, address = _drawn(self._future), address_if(policy, adviser)
        if address == 0:
            raise Misuse("gave play something that is no policy. Name one in uses, and give params.NAME.")
        _do(branch, SEAT, struct_at(struct_at(address, adviser)._at, Counsel).mind.bot)
        if until is None:
            _do(branch, PLAY, 0)
        else:
            _do(branch, PLAY, 1 << _seat(branch, until))

    @kernel
    def seen_by(self: Any, seat: Any = None) -> Any:
        branch = _drawn(self._future)
        if seat is None:
            _do(branch, SHOW, struct_at(branch.state, view_layout).seat)
        else:
            _do(branch, SHOW, _seat(branch, seat))
        return shown_at(branch.shown, view_layout)

    @kernel
    def score(self: Any, seat: int) -> int:
        branch = _drawn(self._future)
        return _do(branch, SCORE, _seat(branch, seat))

    @kernel
    def win_share(self: Any, seat: int) -> float:
        branch, winners = _drawn(self._future), 0
        if branch.count:
            raise Misuse("asked who won a future that is not over. First play it to the end.")
        state: Any = struct_at(branch.state, state_layout)
        for other in range(state.players):
            winners += state.tally.won[other]
        return float(state.tally.won[_seat(branch, seat)] / winners)

    methods = (imagine, copy, options, apply, play, seen_by, score, win_share)
    return Layout("future", (Struct,), {"_future": Int()} | {each.__name__: each for each in methods})
