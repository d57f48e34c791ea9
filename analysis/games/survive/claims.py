"""What players claim about Survive, and the test of each."""

from __future__ import annotations

import math
from typing import Final

import polars as pl

from ....sim.games.survive import interventions as can
from ....sim.games.survive.board import TILE, parse_board
from ....sim.games.survive.settings import SurviveSettings
from ....sim.play.match import Match
from ... import phrases
from ...report.blocks import Claim, by_key
from ...report.claims import above, all_of, below, change, no_test
from ...report.evidence import Evidence
from ...report.lab import Contrast, lone, minus
from ...simulate.bounds import FigureBounds
from ...simulate.measures import Measures, Tables
from ...statistics.estimate import Estimate
from ...statistics.grouped import means, shares
from ...statistics.seats import seat_difference
from ...worth.catalogue import interventions_for
from ...worth.interventions import BASELINE, Intervention

_FEW_HEXES: Final = 8


def contrasts(match: Match) -> dict[str, Contrast]:
    assert isinstance(match.settings, SurviveSettings)
    board, every = parse_board(match.settings.board), {each.name: each for each in interventions_for(match)}
    steps, clear_steps = board.exit_distance, board.clear_exit_distance()
    tiles = sorted((n for n, letter in enumerate(board.letters) if letter == TILE), key=steps.__getitem__)

    def on(ones: list[int], others: list[int]) -> Contrast:
        first, second = (
            [every[f"hex_{board.names[n]}"] for n in side[:_FEW_HEXES]] for side in (ones, others)
        )
        return Contrast.of(match, first, second)

    half = Intervention("forget_half", "forgetting half its values", params={"recall": 0.5})
    high, low = (
        Intervention("in_order", "leaving in order", ban=(ban, 0)) for ban in (can.HIGH_FIRST, can.LOW_FIRST)
    )
    found = {
        "half_recall": Contrast.of(match, [half], [BASELINE]),
        "order": Contrast.of(match, [high], [low]),
    }
    found["decoy"] = Contrast([lone(match, match.game.policies["decoy"], match.lineup[0])])
    heights = [every[name] for name in ("on_beach", "on_forest", "on_mountain") if name in every]
    if len(heights) > 1:
        found["height"] = Contrast.of(match, heights[-1:], heights[:1])
    if steps[tiles[0]] < steps[tiles[-1]]:
        nearest, furthest = ([n for n in tiles if steps[n] == steps[end]] for end in (tiles[0], tiles[-1]))
        found["nearness"] = on(nearest, furthest)
    for distance in sorted({steps[n] for n in tiles}):
        clear = [n for n in tiles if steps[n] == distance == clear_steps[n]]
        guarded = [n for n in tiles if steps[n] == distance < clear_steps[n]]
        if clear and guarded:
            found["clear_exit"] = on(clear, guarded)
            break
    return found


def _turns_of(seat: int, turns: pl.Expr, measures: Measures) -> pl.Expr:
    """One in each whole round, and one in the last if that got as far as the seat."""
    players, settings = measures.design.players, measures.design.settings
    assert isinstance(settings, SurviveSettings)
    backwards = (turns // players % 2 == 1) & (settings.turn_order == "snake")
    place = pl.when(backwards).then(players + 1 - seat).otherwise(seat)
    return (turns + players - place) // players


def tables(measures: Measures) -> Tables:
    """Fates by when explorers leave and by how far out they start; and how many turns the end seats get."""
    players, turns = measures.design.players, pl.col("turns").cast(pl.Int64)
    games = measures.games.select("game", "deal", turns)
    ends = [games.with_columns(seat=seat, own=_turns_of(seat, turns, measures)) for seat in (1, players)]
    late = pl.col("left_turn") * 2 > turns
    when = pl.when(pl.col("left_round") == 1).then(pl.lit("early")).when(late).then(pl.lit("late"))
    rows = (
        measures.details["explorers"]
        .drop_nulls("left_turn")
        .join(games, on=["game", "deal"], maintain_order="left")
    )
    rows = rows.with_columns(left=when.otherwise(pl.lit("between")))
    attacked = pl.col("fate").is_in(["serpent", "shark"]) & (pl.col("cause") != "sinking")
    attacked &= pl.col("caused_by") != pl.col("seat")
    most = math.ceil(FigureBounds(measures.design).counters["turns"][1] / players)
    assert isinstance(measures.design.settings, SurviveSettings)
    board = parse_board(measures.design.settings.board)
    steps = pl.col("start_hex").replace_strict(board.names, board.exit_distance, return_dtype=pl.Int64)
    placed = measures.details["explorers"].with_columns(steps=steps)
    return {
        "saved_by_distance": shares(placed, ["steps"], "saved", pl.col("fate") == "saved"),
        "turns": means(pl.concat(ends), ["seat"], "turns", pl.col("own"), (0, most)),
        "leavers_saved": shares(rows, ["left"], "share", pl.col("fate") == "saved"),
        "leavers_attacked": shares(rows, ["left"], "share", attacked.fill_null(False)),
    }


def _habit(evidence: Evidence, name: str) -> Estimate:
    effect = evidence.effect(name)
    assert effect
    return effect


def _high_ground(evidence: Evidence) -> Claim:
    words = "Put the 6 on high ground near an exit."
    height, nearness = evidence.contrasts.get("height"), evidence.contrasts.get("nearness")
    if not (height and nearness):
        return no_test(words, "the island's tiles are all of one terrain, or all equally far from an exit")
    return Claim(
        words,
        all_of(above(height), above(nearness)),
        f"Made to put its best explorer on the highest terrain and not the lowest, {evidence.subject} "
        f"changes its wins by {change(height)}. On the hexes nearest an exit and not the furthest, it "
        f"changes them by {change(nearness)}.",
    )


def _sharing(evidence: Evidence) -> Claim:
    alone, minority = _habit(evidence, "never_share"), _habit(evidence, "never_majority")
    return Claim(
        "Share a boat without taking the majority, so that others row for you.",
        all_of(above(minority), below(alone)),
        f"Barred from outnumbering a rival in a boat, {evidence.subject} changes its wins by "
        f"{change(minority)}, and barred from joining one at all, by {change(alone)}. The claim holds if the "
        "first is a gain and the second a loss. Bots strike no bargains over who rows.",
        evidence.chart_of_habit("never_majority"),
    )


def _high_values(evidence: Evidence) -> Claim:
    gain = evidence.contrasts["order"]
    return Claim(
        "Save the high values first.",
        above(gain),
        f"Made to take its explorers off the island highest first, and not lowest first, {evidence.subject} "
        f"changes its wins by {change(gain)}.",
    )


def _timing(evidence: Evidence) -> Claim:
    words = "An early dash draws attacks, but late leavers rarely survive."
    saved, attacked = (
        by_key(evidence.measures[f"leavers_{name}"], "left", "share") for name in ("saved", "attacked")
    )
    if len(saved) < 3:
        return no_test(words, "explorers did not leave at every stage of the game")
    waiting = _habit(evidence, "wait")
    return Claim(
        words,
        all_of(above(waiting), below(minus(saved["late"], saved["early"]))),
        f"Made to hold back at first, {evidence.subject} changes its wins by {change(waiting)}. The claim "
        f"is read as advice, and so needs that to be a gain. With {evidence.shown.players}, rivals' "
        f"creatures kill {phrases.percent(attacked['early'])} of those who leave in the first round and "
        f"{phrases.percent(attacked['between'])} of the next to go, and {phrases.percent(saved['late'])} of "
        "those who leave in the second half are saved.",
        evidence.chart_of_habit("wait"),
    )


def _bait(evidence: Evidence) -> Claim:
    return Claim(
        "Cheap explorers work as bait, and for taking boats that others need.",
        "undecided",
        f"A bot that sends them out first is {change(evidence.contrasts['decoy'])} from par at a table of "
        f"{evidence.subject}. But bait works on what people guess, and bots pick prey by a fixed sum.",
        testable=False,
    )


def _unnoticed(evidence: Evidence) -> Claim:
    return Claim(
        "Staying unnoticed wins.",
        "undecided",
        f"Never moving a creature changes the wins of {evidence.subject} by "
        f"{change(_habit(evidence, 'never_move_creatures'))}. But bots overlook nobody, and cannot be "
        "charmed or annoyed.",
        evidence.chart_of_habit("never_move_creatures"),
        testable=False,
    )


def _remembering(evidence: Evidence) -> Claim:
    half, none = evidence.contrasts["half_recall"], _habit(evidence, "forget_values")
    return Claim(
        "Remembering your values matters.",
        below(none),
        f"Forgetting all its values changes the wins of {evidence.subject} by {change(none)}, and forgetting "
        f"about half by {change(half)}.",
        evidence.chart_of_habit("forget_values"),
    )


def _early_seats(evidence: Evidence) -> Claim:
    assert evidence.recorded
    summary, seats = evidence.summary, evidence.summary.columns.seat_wins
    first, *_, last = (phrases.percent(seat.win_share) for seat in summary.seats())
    turns = by_key(evidence.recorded.tables["turns"], "seat", "turns")
    handicap = " The handicap is included." * any(evidence.design.settings.handicap)
    return Claim(
        "Early seats get more turns, and are better.",
        all_of(
            above(seat_difference(summary.moments, seats[0], seats[-1])),
            above(minus(turns[1], turns[len(seats)])),
        ),
        f"Seat 1 wins {first} of games and gets {phrases.amount(turns[1])} turns. Seat {len(seats)} wins "
        f"{last} and gets {phrases.amount(turns[len(seats)])}. That need not be the only cause.{handicap}",
        "seats",
    )


def _corners(evidence: Evidence) -> Claim:
    words = "The corners whose nearer exit starts without a serpent are better."
    if not (gain := evidence.contrasts.get("clear_exit")):
        return no_test(words, "this board has no tiles that differ in just that way")
    return Claim(
        words,
        above(gain),
        "Made to put its best explorer near a clear exit, and not equally near one with a serpent, "
        f"{evidence.subject} changes its wins by {change(gain)}. On the standard board those corners are the "
        "north-west and the south-east.",
    )


def claims(evidence: Evidence) -> list[Claim]:
    tests = (
        _high_ground,
        _sharing,
        _high_values,
        _timing,
        _bait,
        _unnoticed,
        _remembering,
        _early_seats,
        _corners,
    )
    return [test(evidence) for test in tests]
