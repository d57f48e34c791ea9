"""A game that is moved on from outside, a step at a time, by compiled rules.

The rules are called by address, so that whoever steps them compiles in a moment.
"""

from __future__ import annotations

from functools import cache
from typing import Any, Final

from ..engine.game import Game
from ..engine.loop import Batch, Bot, ask, engine_for, seat_bot
from ..engine.scoring import open_books
from ..engine.settings import Settings
from ..engine.state import MAX_SEATS
from ..kernels.chance import Rng, subkey
from ..kernels.kernel import address_of, as_view, assign, inline, kernel, leading, records_at, struct_at
from ..kernels.structs import Int, Nested, Struct, new_records
from ..native.cache import entry_point
from ..native.calls import RAISED, Argument, Entry, call

# What can be done, each with its number.
DEAL: Final = 0  # of the batch's game
IMAGINE: Final = 1  # a key, for a state that fits the view at `source`
APPLY: Final = 2  # an option's index
SEAT: Final = 3  # the address of a bot for all seats
PLAY: Final = 4  # a bit for each seat at whose choice it stops
SHOW: Final = 5  # the seat whose view is copied to `shown`
SCORE: Final = 6  # a seat


class Branch(Struct):
    code = Int()  # this and the next four are addresses
    state = Int()
    options = Int()
    shown = Int()
    source = Int()
    room = Int()
    count = Int()  # of the options; 0 once the game is over
    moves = Int()
    key = Int()
    order = Int()
    number = Int()
    rng = Nested(Rng)
    plain = Nested(Bot)  # it has the usual traits
    batch = Nested(Batch)


@cache
def branch_entry(game: Game) -> Entry:
    state_layout, view_layout, option_layout = game.state, game.view, game.option
    begin, advance = engine_for(game).begin, engine_for(game).advance
    sample, equip, show, list_options, score = (
        game.sample,
        game.equip,
        game.show,
        game.list_options,
        game.score,
    )

    @kernel
    def offer(branch: Branch, state: Any) -> None:
        branch.count = 0
        if not state.over:
            show(state)
            branch.count = list_options(state, records_at(branch.options, option_layout, branch.room))

    @kernel
    def step(branch: Branch, state: Any, index: int) -> None:
        branch.moves += 1
        advance(state, records_at(branch.options, option_layout, branch.count)[index], branch.moves)
        offer(branch, state)

    @inline
    def imagine(branch: Branch, state: Any) -> None:
        branch.rng.state = subkey(branch.number, MAX_SEATS)
        sample(as_view(struct_at(branch.source, view_layout), view_layout), state, branch.rng)
        open_books(state, branch.batch.table.handicap)
        for seat in range(state.players):
            equip(state, seat, branch.plain.traits)

    @inline
    def play(branch: Branch, state: Any) -> int:
        options, table = records_at(branch.options, option_layout, branch.room), branch.batch.table
        while branch.count:
            choice = 0
            if branch.count > 1:
                if branch.number >> state.seat & 1:
                    break
                choice = ask(
                    table.minds[state.seat], as_view(state, view_layout), leading(options, branch.count)
                )
                if choice < 0 or choice >= branch.count:
                    table.choice = choice
                    return RAISED
            step(branch, state, choice)
        return 0

    @inline
    def show_to(branch: Branch, state: Any) -> None:
        acting, state.seat = state.seat, branch.number
        show(state)
        assign(struct_at(branch.shown, view_layout), as_view(state, view_layout))
        state.seat = acting
        show(state)

    @kernel
    def obey(branch: Branch) -> int:
        state: Any = struct_at(branch.state, state_layout)
        order, number = branch.order, branch.number
        if order == PLAY:
            return play(branch, state)
        if order == SCORE:
            return int(score(state, number) + state.lead.handicap[number])
        if order == APPLY:
            step(branch, state, number)
        elif order == SHOW:
            show_to(branch, state)
        elif order == SEAT:
            for seat in range(state.players):
                seat_bot(branch.batch.table, seat, number, subkey(branch.key, MAX_SEATS + 1 + branch.moves))
        else:
            if order == DEAL:
                begin(state, branch.batch, number)
            else:
                imagine(branch, state)
            branch.moves, branch.key = 0, number
            offer(branch, state)
        return 0

    return entry_point(obey, (Argument(Branch),), f"the steps of {game.title}")


@inline
def obeyed(branch: Branch, order: int, number: int) -> int:
    """`RAISED`, if a policy or the rules failed."""
    branch.order, branch.number = order, number
    return call(branch.code, (branch,))


def new_branch(game: Game, settings: Settings, players: int) -> Branch:
    """Its state and options are also `vars(branch)["kept"]`."""
    branch, state, shown = Branch(), game.new_state(settings, players), game.view()
    branch.room = game.most_options(settings, players)
    options = new_records(game.option, branch.room)
    vars(branch)["kept"] = state, options, shown
    branch.state, branch.options, branch.shown = map(address_of, (state, options, shown))
    branch.code, branch.batch.table.players = branch_entry(game).address, players
    assign(branch.batch.table.handicap, state.lead.handicap)
    branch.plain.traits[: len(game.traits)] = [trait.default for trait in game.traits.values()]
    return branch
