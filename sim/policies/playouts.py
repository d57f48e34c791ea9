"""The room for a playout, the one way to start one, and the games from which it learns what to imagine."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Final

from ..engine.belief import Belief, close_game
from ..engine.game import Game
from ..engine.loop import Table, engine_for
from ..engine.scoring import open_books
from ..engine.settings import Settings
from ..engine.state import MAX_SEATS
from ..kernels.chance import Rng, subkey
from ..kernels.kernel import address_of, assign, inline, kernel, records_at, struct_at
from ..kernels.structs import Array, Int, Nested, Numbers, S, Struct, allocate, size_of
from ..native.cache import entry_point
from ..native.calls import Argument

_STUDY: Final = -3  # the key of the games that are watched: a belief is the same whatever the seed
_LONG_GAME: Final = 2_000  # decisions; one that stalls counts as many games


class Workspace(Struct):
    """Room for playouts on one thread. The state and the options lie behind it in the same memory."""

    state = Int()  # an address
    options = Int()  # an address
    option_count = Int()
    bots = Array(Int, MAX_SEATS)  # who plays each seat
    belief = Int()  # an address, or 0 to draw evenly
    rng = Nested(Rng)
    table = Nested(Table)


def new_workspace(layout: type[S], game: Game, state: Any, settings: Settings) -> S:
    """A `Workspace`, or a subclass with fields of its own, for games like this state's."""
    count, state_size = game.most_options(settings, state.players), size_of(game.state)
    workspace: Any = layout(allocate(size_of(layout) + state_size + count * size_of(game.option)))
    workspace.state = address_of(workspace) + size_of(layout)
    workspace.options, workspace.option_count = workspace.state + state_size, count
    workspace.table.players = state.players
    assign(workspace.table.handicap, state.lead.handicap)
    assign(struct_at(workspace.state, game.state), game.new_state(settings, state.players))
    made: S = workspace
    return made


def playout_start(game: Game, imagine: Callable[[Any, Any, Any], None]) -> Callable[[Any, Any, int], None]:
    """`imagine` is a kernel of (start, state, workspace) that fills the state, with the workspace's rng."""
    state_layout, take_seat = game.state, engine_for(game).take_seat

    @kernel
    def start_playout(workspace: Workspace, start: Any, key: int) -> None:
        """The key decides the hidden things and all later chance, so options can be compared on the same."""
        state: Any = struct_at(workspace.state, state_layout)
        workspace.rng.state = subkey(key, MAX_SEATS)
        imagine(start, state, workspace)
        open_books(state, workspace.table.handicap)
        for seat in range(state.players):
            take_seat(state, workspace.table, seat, workspace.bots[seat], key)

    return start_playout


@kernel
def original_index(taken: Numbers, options: int, rank: int, index: int) -> int:
    """Undo the swaps by which the last option left took the place of each one `taken` before this."""
    for earlier in range(rank - 1, -1, -1):
        if index == taken[earlier]:
            index = options - 1 - earlier
    return index


def sampler(game: Game) -> Callable[[Any, Any, Rng, int], None]:
    """The kernel of (view, state, rng, belief), also for a game that has no beliefs."""
    sample = game.sample

    @inline
    def evenly(view: Any, state: Any, rng: Rng, belief: int) -> None:
        sample(view, state, rng)

    return game.believing.sample if game.believing else evenly


def new_belief(game: Game, alike: Sequence[int]) -> Belief:
    """One that has seen no game. Seats with the same number in `alike`, from 0, share a model."""
    assert game.believing
    belief, shown = Belief(), (Argument(game.state, readonly=True), Argument(game.option, readonly=True))
    entry = entry_point(game.believing.watch, (*shown, Argument(Belief)), f"the beliefs of {game.title}")
    belief.observer, vars(belief)["kept"] = entry.address, entry
    belief.model_of[: len(alike)], belief.model_count = alike, max(alike) + 1
    return belief


@cache
def game_study(game: Game) -> Callable[[Any, Belief], bool]:
    state_layout, option_layout, set_up = game.state, game.option, game.set_up
    take_seat, play_out = engine_for(game).take_seat, engine_for(game).play_out

    @kernel
    def study_game(workspace: Workspace, belief: Belief) -> bool:
        """Let the belief watch one more game of the workspace's bots. False if a choice was illegal."""
        state: Any = struct_at(workspace.state, state_layout)
        key, table = subkey(_STUDY, belief.game), workspace.table
        state.over = False
        set_up(state, subkey(key, MAX_SEATS))
        open_books(state, table.handicap)
        for seat in range(state.players):
            take_seat(state, table, seat, workspace.bots[seat], key)
        table.journal = address_of(belief)
        played = play_out(state, table, records_at(workspace.options, option_layout, workspace.option_count))
        table.journal = 0
        if played:
            close_game(belief)
            belief.games_left -= 1 + state.tally.decisions // _LONG_GAME
        return played

    return study_game
