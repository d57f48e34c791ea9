"""Prints the tables of docs/survive-strategies.md: how strong Survive's strategies are, and what they do."""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

import meeplecarlo as mc
from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.statistics.intervals import mean
from meeplecarlo.analysis.statistics.moments import Moments
from meeplecarlo.sim.engine.loop import Batch, ask, engine_for
from meeplecarlo.sim.games.survive import state as s
from meeplecarlo.sim.games.survive.game import GAME
from meeplecarlo.sim.games.survive.limits import MAX_HEXES
from meeplecarlo.sim.games.survive.options import list_options
from meeplecarlo.sim.games.survive.policies import PLANS
from meeplecarlo.sim.games.survive.rules import apply
from meeplecarlo.sim.games.survive.view import show
from meeplecarlo.sim.kernels.kernel import as_view, kernel, leading, scratch
from meeplecarlo.sim.kernels.structs import (
    Array,
    Int,
    Int8,
    Records,
    Struct,
    as_array,
    fields_of,
    new_records,
)
from meeplecarlo.sim.native.cache import entry_point
from meeplecarlo.sim.native.calls import Argument, call
from meeplecarlo.sim.play.match import Match

NAMED = [plan.name for plan in PLANS]
PLAYERS = 4
begin = engine_for(GAME).begin


class Deeds(Struct):
    """What one seat did in one game."""

    boardings = Int("Boardings")
    beside_own = Int("Only with its own")
    beside_rival = Int("Beside a rival")
    returns = Int("Into a boat that it unloaded")
    swims = Int("Dives and swims")
    first_turn = Int("Turn of first leaving")
    first_value = Int("Value of the first to leave")
    attacks = Int("Rivals hit")
    saved = Int("Saved")


class _Boats(Struct):
    unloaded = Array(Int8, MAX_HEXES + 1)  # whether the seat has landed anyone from the boat in each hex


@kernel
def _note_move(state: s.State, option: s.Option, boats: _Boats, deeds: Deeds) -> None:
    action = option.action
    if action in (s.EMBARK, s.BOARD, s.TRANSFER):
        boat = state.boats[state.hexes[option.target].boat]
        deeds.boardings += 1
        deeds.beside_own += 0 < boat.crew[state.seat] == boat.aboard
        deeds.beside_rival += boat.crew[state.seat] < boat.aboard
        deeds.returns += boats.unloaded[option.target]
    deeds.swims += action in (s.DIVE, s.SWIM)
    if action in (s.EMBARK, s.DIVE) and deeds.first_turn == 0:
        deeds.first_turn, deeds.first_value = (state.turn - 1) // state.players + 1, option.value
    if action == s.LAND and state.explorers[option.piece].place == s.ABOARD:
        boats.unloaded[option.origin] = 1


@kernel
def _watch(state: s.State, batch: Batch, options: Records[s.Option], games: Records[Deeds]) -> int:
    """Play games, and note what the line-up's first policy does."""
    for number, deeds in enumerate(games):
        begin(state, batch, number)
        boats, subject = scratch(_Boats), 0
        while state.tally.entrant[subject] != 0:
            subject += 1
        while not state.over:
            show(state)
            count, choice = list_options(state, options), 0
            if count > 1:
                choice = ask(batch.table.minds[state.seat], as_view(state, s.View), leading(options, count))
            option = options[choice]
            if state.decision == s.MOVE and state.seat == subject:
                _note_move(state, option, boats, deeds)
            if option.action == s.ROW or (state.decision == s.TARGET and state.tile == s.WIND):
                boats.unloaded[option.target] = boats.unloaded[option.origin]
            apply(state, option)
        for seat in range(state.players):
            deeds.attacks += state.seats[subject].attacks[seat] * (seat != subject)
        deeds.saved = state.seats[subject].saved
    return len(games)


def _match(subject: str, seed: int) -> Match:
    lineup = (GAME.policies[subject].with_params(label="subject"), *[GAME.policies["expert"]] * (PLAYERS - 1))
    return Match(GAME, GAME.settings_type(), lineup, seed)


def behaviour(name: str, games: int, seed: int) -> list[str]:
    arguments = (
        Argument(s.State),
        Argument(Batch),
        Argument(s.Option, many=True),
        Argument(Deeds, many=True),
    )
    watch = entry_point(_watch, arguments, "the watcher")
    room, deeds = _match(name, seed).new_room(), new_records(Deeds, -(-games // PLAYERS) * PLAYERS)
    call(watch.address, (room.state, room.batch, room.options, deeds))
    noted, cells = as_array(deeds).reshape(-1, PLAYERS), []
    left = (noted["first_turn"] > 0).all(axis=1)
    for field in fields_of(Deeds):
        by_deal = noted[field][left if field.startswith("first") else slice(None)].mean(axis=1)
        figure = mean(Moments.of(by_deal[:, np.newaxis]), lowest=0)
        cells.append(f"{figure.estimate:.2f} ± {figure.margin:.2f}")
    return cells


def win_share(subject: str, rival: str, games: int, seed: int, **table: Any) -> str:
    """Of one seat against a table of the rival, in per cent."""
    lineup = [f"{subject}:label=subject", rival]
    run = mc.simulate("survive", policies=lineup, games=games, seed=seed, workers=1, **table).to_dict()
    (row,) = (row for row in run["policies"] if row["policy"] == "subject")
    share = Estimate(**row["win_share"])
    return f"{100 * share.estimate:.1f} ± {100 * share.margin:.1f}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def strength(games: int, seed: int) -> None:
    counts = (2, 3, 5, 6)
    print_table(
        "Win share (%) of one expert against a table of each",
        ["Rivals", *(f"{players} players (par {100 / players:.1f})" for players in counts)],
        (
            [f"`{name}`", *(win_share("expert", name, games, seed, players=players) for players in counts)]
            for name in ("random", "beeline", *NAMED)
        ),
    )


def speed(games: int, seed: int) -> None:
    match = Match(GAME, GAME.settings_type(), (GAME.policies["expert"],) * PLAYERS, seed)
    match.play(0, 1)
    began = time.thread_time()
    decisions = match.play(0, games)["decisions"].sum()
    spent = time.thread_time() - began
    print(f"\nFour experts: {decisions / spent:,.0f} decisions/CPU s, {1e6 * spent / games:.0f} µs a game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each figure")
    parser.add_argument("--seed", type=int, default=2718, help="one that was not used for tuning")
    parser.add_argument("--only", choices=("strength", "behaviour", "speed"))
    given = parser.parse_args()
    if given.only in (None, "strength"):
        strength(given.games, given.seed)
    if given.only in (None, "behaviour"):
        print_table(
            "What one seat does in a game against three experts",
            ["Strategy", *(field.doc for field in fields_of(Deeds).values())],
            ([f"`{name}`", *behaviour(name, given.games, given.seed)] for name in (*NAMED, "expert")),
        )
    if given.only in (None, "speed"):
        speed(given.games, given.seed)


if __name__ == "__main__":
    main()
