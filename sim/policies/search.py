"""The `search` policy, for any game: playouts, shared out by sequential halving (Karnin et al. 2013)."""

from __future__ import annotations

import math
from typing import Any, Final

from ..engine.belief import Belief
from ..engine.game import Game
from ..engine.loop import ask, engine_for, seat_bot
from ..engine.policy import Param, Policy, built_in
from ..engine.settings import Settings
from ..engine.state import Outcome
from ..kernels.chance import Rng, random_below, random_bits, subkey
from ..kernels.kernel import address_of, assign, clear, inline, kernel, leading, records_at, struct_at
from ..kernels.structs import Array, Float, Int, Int32, List, Records, Struct
from .choosers import NOT_AN_INDEX
from .playouts import Workspace, game_study, new_belief, new_workspace, original_index, playout_start, sampler

_MOST_CANDIDATES: Final = 64
_STUDIES_A_PLAYOUT: Final = 10  # a small budget, as a slow policy is given, is not swamped by the fitting


class _Candidate(Struct):
    option = Int()
    gain = Float()  # over the first candidate, summed over shared samples
    squares = Float()


class _Search(Workspace):
    candidate_count = Int()
    candidates = List(_Candidate, _MOST_CANDIDATES, length="candidate_count")  # the policy's own choice first
    samples = Int()
    unfitted = Int()  # the address of its belief, until that has been fitted
    taken = Array(Int32, _MOST_CANDIDATES)  # where each candidate stood among the options that were left


def _new_search(game: Game, state: Any, settings: Settings) -> _Search:
    search = new_workspace(_Search, game, state, settings)
    if game.believing:
        search.unfitted = address_of(vars(search).setdefault("kept", new_belief(game, [0] * state.players)))
    return search


@kernel
def _shortlist(search: _Search, view: Any, options: Records[Any], left: Records[Any], width: int) -> bool:
    """The policy's choice, then its choice without that one, and so on: so any policy can rank options."""
    assign(left, options)
    search.samples, search.candidate_count = 0, min(width, len(options))
    for rank, candidate in enumerate(search.candidates):
        count = len(options) - rank
        choice = ask(search.table.minds[view.seat], view, leading(left, count)) if count > 1 else 0
        if choice < 0 or choice >= count:
            if rank == 0 or choice < NOT_AN_INDEX:  # it raised, or scored NaN
                search.table.choice = choice
                return False
            # A policy may find nothing to choose once its favourites are gone.
            choice = random_below(search.table.minds[view.seat].rng, count)
        clear(candidate)
        candidate.option = original_index(search.taken, len(options), rank, choice)
        search.taken[rank] = choice
        assign(left[choice], left[count - 1])
    return True


@inline
def _reward(tally: Outcome, players: int, seat: int, softness: float) -> float:
    """From -1 to 1 by the margin over the best rival: far less noisy than the win alone."""
    rival, winners = -math.inf, 0
    for other in range(players):
        winners += tally.won[other]
        if other != seat:
            rival = max(rival, tally.score[other])
    margin: float = tally.score[seat] - rival + tally.won[seat] / winners - 0.5
    return margin / (abs(margin) + softness)


@kernel
def _drop_worse_half(search: _Search) -> None:
    """Sort the challengers by gain and keep the better half. The policy's own choice always stays."""
    candidates = search.candidates
    for index in range(2, len(candidates)):
        while index > 1 and candidates[index].gain > candidates[index - 1].gain:
            ahead, behind = candidates[index - 1], candidates[index]
            ahead.option, behind.option = behind.option, ahead.option
            ahead.gain, behind.gain = behind.gain, ahead.gain
            ahead.squares, behind.squares = behind.squares, ahead.squares
            index -= 1
    search.candidate_count = 1 + len(candidates) // 2


@inline
def _halvings(challengers: int) -> int:
    rounds = 1
    while challengers > 1:
        rounds, challengers = rounds + 1, (challengers + 1) // 2
    return rounds


@inline
def _lead(challenger: _Candidate) -> float:
    """The challenger's gain in standard errors."""
    return challenger.gain / math.sqrt(challenger.squares) if challenger.squares > 0 else 0.0


@inline
def _pass_on_fault(search: _Search, options: int) -> int:
    """The illegal choice of a policy that it asked, as one that is illegal here too."""
    return search.table.choice if search.table.choice < 0 else options


def search_policy(
    game: Game, playouts: int, width: int, caution: float, softness: float, policy: str | None = None
) -> Policy:
    """With defaults that suit the game. `policy` plays the playouts, if the game's default does not."""
    state_layout, option_layout, sample = game.state, game.option, sampler(game)
    advance, play_out = engine_for(game).advance, engine_for(game).play_out

    @inline
    def imagine(view: Any, state: Any, search: _Search) -> None:
        sample(view, state, search.rng, search.belief)

    start_playout, study_game = playout_start(game, imagine), game_study(game)

    @kernel
    def fit_belief(search: _Search, games: int) -> bool:
        belief = struct_at(search.unfitted, Belief)
        if belief.game == 0:
            belief.games_left = games
        while belief.games_left > 0:
            if not study_game(search, belief):
                return False
        search.belief, search.unfitted = search.unfitted, 0
        return True

    @kernel
    def try_candidates(search: _Search, view: Any, options: Records[Any], key: int, softness: float) -> bool:
        """Play every candidate out on one more sample."""
        search.samples += 1
        usual, state = 0.0, struct_at(search.state, state_layout)
        room = records_at(search.options, option_layout, search.option_count)
        for rank, candidate in enumerate(search.candidates):
            start_playout(search, view, subkey(key, search.samples))
            advance(state, options[candidate.option], 1)
            if not play_out(state, search.table, room):
                return False
            reward = _reward(state.tally, view.players, view.seat, softness)  # type: ignore[attr-defined]
            usual = reward if rank == 0 else usual
            candidate.gain += reward - usual
            candidate.squares += (reward - usual) * (reward - usual)
        return True

    params = {
        "playouts": Param(playouts, 8, 10_000_000, "The most playouts for one decision.", whole=True),
        "width": Param(
            width, 2, _MOST_CANDIDATES, "How many of its policy's favourite options it tries.", whole=True
        ),
        "caution": Param(caution, 0, 5, "The standard errors by which an option must beat the policy's own."),
        "softness": Param(softness, 0.01, 100, "The winning margin, in points, that counts as half a win."),
    }
    if game.believing:
        doc = "The most games of its policy from which it learns to guess what is hidden; 0 draws evenly."
        params["belief"] = Param(game.believing.games, 0, 100_000, doc, whole=True)

    @built_in(
        game.name,
        params=params,
        slow=True,
        uses={"policy": policy or game.default_policy},
        workspace=_new_search,
        constants={"belief": 0},
        added=("belief",),
    )
    def search(view: Any, options: Records[Any], params: Any, rng: Rng) -> int:
        """Imagines what it cannot see, plays the best options to the end with a fast policy, and takes the
        one that does best. Stronger than that policy, and far slower."""
        search, key = struct_at(params.workspace, _Search), random_bits(rng)
        for seat in range(view.players):
            search.bots[seat] = params.policy
        games = min(int(params.belief), _STUDIES_A_PLAYOUT * params.playouts)
        if search.unfitted and games and not fit_belief(search, games):
            return _pass_on_fault(search, len(options))
        seat_bot(search.table, view.seat, params.policy, key)
        left = records_at(search.options, option_layout, search.option_count)
        if not _shortlist(search, view, options, left, min(params.width, params.playouts // 4)):
            return _pass_on_fault(search, len(options))
        budget = params.playouts
        for rounds_left in range(_halvings(search.candidate_count - 1), 0, -1):
            for _ in range(budget // rounds_left // search.candidate_count):
                if not try_candidates(search, view, options, key, params.softness):
                    return _pass_on_fault(search, len(options))
                budget -= search.candidate_count
            _drop_worse_half(search)
        challenger = search.candidates[1]
        return challenger.option if _lead(challenger) > params.caution else search.candidates[0].option

    return search
