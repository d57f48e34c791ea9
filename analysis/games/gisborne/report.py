"""Card play, for the balance report."""

from __future__ import annotations

from typing import Any, Final

import polars as pl

from ....sim.games.gisborne.settings import GisborneSettings
from ... import phrases
from ...report.blocks import Curves, Dots, Section, by_key, by_two_keys
from ...report.evidence import Assumption, Evidence
from ...result import basis_of, table
from ...statistics.estimate import clear_best

SEATS: Final = (
    "All choose at once, so the rules set seats apart only at the start, while pawns share the jetty. They "
    "do not say who is ahead there and moves first. Unless jetty_order is changed, it is the lower seat."
)
ASSUMED: Final = (
    "No source gives the layouts of the tiles, the values of the chips in the stack, how each colour's "
    "cards split between its values, which chip a wolf takes, or whether a passed chip brings a "
    "settlement. The default settings assume those, and a real copy of the game may differ from them."
)
ADVICE: Final = {
    "always_box": "Keep some bonus cards to run with.",
    "never_box": "Box some bonus cards for points.",
    "never_box_leading": "Box bonus cards even when you lead.",
    "never_camp": "Camp now and then.",
    "never_camp_short": "Be ready to camp with a short hand.",
    "always_camp_short": "A short hand is not always a reason to camp.",
    "never_mix": "Mix colours at a village.",
}
_HEADERS: Final = {"stage": "fifth of the race", "hand_size": "cards in hand", "rank": "place in the race"}
_STAGE: Final = "Stage of the race, in fifths"
_FEWEST_PLAYS: Final = 50  # with a hand of one size, for that size to be drawn


def about_seats(settings: GisborneSettings) -> Assumption | None:
    lots = Assumption("order on the jetty", "lots drawn", {"jetty_order": "random"})
    return lots if settings.jetty_order == "seat" else None


def _described(
    evidence: Evidence, name: str, data: pl.DataFrame, title: str, *more: Any, **own: Any
) -> Curves:
    note = evidence.shown.note
    return Curves(name, data, title, *more, note=note, describes=True, headers=_HEADERS, **own)


def _of_first_player(evidence: Evidence, name: str) -> tuple[str, pl.DataFrame]:
    player = evidence.shown.design.lineup[0]
    return player, evidence.measures[name].filter(policy=player)


def variations(settings: GisborneSettings) -> dict[str, dict[str, Any]]:
    tiles, stack = settings.course.tiles, sorted(settings.chips.stack)
    half, wolf = len(stack) // 2, "lowest" if settings.wolf_takes == "highest" else "highest"
    settles = not settings.passed_chip_settles
    return {
        "mirrored tiles": {
            "course": {"tiles": [tile[::-1].translate(str.maketrans("<>", "><")) for tile in tiles]}
        },
        "shorter tiles": {"course": {"tiles": [tile.replace(".", "", 2) or tile for tile in tiles]}},
        "chips all alike": {"chips": {"stack": stack[half : half + 1] * len(stack)}},
        "richer chips": {"chips": {"stack": [*stack[:half], *(2 * value for value in stack[half:])]}},
        f"wolves that take the {wolf} chip": {"wolf_takes": wolf},
        f"{'a' if settles else 'no'} settlement for a passed chip": {"passed_chip_settles": settles},
    }


def _colours(evidence: Evidence) -> Curves | None:
    player, data = _of_first_player(evidence, "colours")
    if not (series := by_two_keys(data, "colour", "stage", "share")):
        return None
    first, last = (
        clear_best(by_key(data, "colour", "share", stage=pick(data["stage"]))) for pick in (min, max)
    )
    ends = "at both ends of the race" if first == last else f"at first and {last} at the end"
    title = f"The commonest play of {player} is {first} {ends}" if first and last else f"What {player} plays"
    return _described(evidence, "colours", data, title, "Share of plays (%)", _STAGE, series)


def _camps(evidence: Evidence) -> Curves | None:
    player, data = _of_first_player(evidence, "camps")
    data = data.filter(data["out_of"] >= min(_FEWEST_PLAYS, max(data["out_of"], default=0)))
    shares = by_key(data, "hand_size", "share")
    if not (chosen := {size: share for size, share in shares.items() if size}):
        return None
    title = f"How often {player} camps with each size of hand"
    if not any(share.estimate for share in chosen.values()):
        title = f"{player} never camped by choice"
    elif size := clear_best(chosen):
        title = f"By choice, {player} camps most with a hand of {size}: {phrases.percent(chosen[size])}"
    axis, across = "Turns spent camping (%)", "Movement cards in hand"
    return _described(evidence, "camps", data, title, axis, across, {"": shares})


def _boxing(evidence: Evidence) -> Curves | None:
    player, data = _of_first_player(evidence, "boxing_by_stage")
    if not (shares := by_key(data, "stage", "share")):
        return None
    first, last = (phrases.percent(shares[pick(shares)]) for pick in (min, max))
    title = f"{player} boxes {first} of its bonus cards at first, and {last} at the end"
    return _described(evidence, "boxing", data, title, "Bonus cards boxed (%)", _STAGE, {"": shares})


def _ranks(evidence: Evidence) -> Curves | None:
    data = evidence.measures["ranks"]
    if not (front := by_key(data, "stage", "win_share", rank=1)):
        return None
    first, last = (phrases.percent(front[pick(front)]) for pick in (min, max))
    series = by_two_keys(data, "rank", "stage", "win_share")
    return _described(
        evidence,
        "ranks",
        data,
        f"The front pawn goes on to win {first} of games from early on, and {last} from near the end",
        "Win share (%)",
        _STAGE,
        {"in front" if rank == 1 else f"place {rank}": shares for rank, shares in series.items()},
        par=evidence.summary.par,
    )


def _edge(evidence: Evidence) -> Dots:
    data = evidence.measures["winning_edge"]
    edges = by_key(data, "source", "points")
    title = "These games cannot tell whether the winner's lead comes more from boxes or from chips"
    if more := clear_best(edges):
        title = f"The winner's lead comes more from {more} than from {clear_best(edges, least=True)}"
    rows = [(source.capitalize(), edge) for source, edge in edges.items()]
    axis = "Winner's score minus the others' average"
    note = evidence.shown.note
    return Dots("winning_edge", data, title, axis, rows, scale=1, par=(0, "level"), note=note, describes=True)


def _lengths(evidence: Evidence) -> Dots | None:
    changes = basis_of(evidence.worth).side_effects if evidence.worth else []
    if not (rounds := {each.words: figures["length"] for each, figures in changes}):
        return None
    title = "What each kind of terrain does to the length of a game"
    data = table({"course": words, "rounds": figure} for words, figure in rounds.items())
    axis, rows = "Change in the length of a game (rounds)", list(rounds.items())
    return Dots(
        "terrain_lengths", data, title, axis, rows, scale=1, par=(0, "no change"), headers={"rounds": axis}
    )


def how_to_play(evidence: Evidence, section: Section) -> None:
    section.add(_boxing(evidence))
    section.fold(
        "Cards, camping and other habits",
        "A player who never plays a colour still draws it, so those bans also measure a clogged hand."
        * bool(evidence.worth),
        evidence.worth_chart("cards", plain=False),
        evidence.worth_chart("habits"),
        _colours(evidence),
        _camps(evidence),
        _edge(evidence),
    )
    section.fold("What a lead is worth", evidence.worth_chart("starts", plain=False), _ranks(evidence))
    if terrain := evidence.worth_chart("terrain"):
        rivals = "careless rivals" if len(evidence.design.entrants) == 1 else "its rivals"
        section.fold(
            "The terrain",
            "Each kind of terrain was made plain in turn. Equal players win equally on any course, so the "
            f"first chart shows what that does to the edge of {evidence.subject} over {rivals}. A loss "
            "means that the terrain rewards its skill.",
            terrain,
            _lengths(evidence),
        )
