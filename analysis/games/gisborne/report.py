"""Card play, for the balance report."""

from __future__ import annotations

from typing import Any, Final

from ....sim.games.gisborne.settings import GisborneSettings
from ... import phrases
from ...report.blocks import Curves, Dots, Heading, Section, by_key, by_two_keys, greatest, least
from ...report.evidence import Evidence
from ...report.how_to_play import advise
from ...result import basis_of, table

SEATS: Final = (
    "All choose at once, so the rules set seats apart only at the start, while pawns share the jetty. They "
    "do not say who is ahead there and moves first. Unless jetty_order is changed, it is the lower seat."
)
ASSUMED: Final = (
    "No source gives the layouts of the tiles, the values of the chips in the stack, how each colour's "
    "cards split between its values, which chip a wolf takes, or whether a passed chip brings a "
    "settlement. The default settings assume those, and a real copy of the game may differ from them."
)
_STAGE: Final = "Stage of the race, in fifths"
_FEWEST_PLAYS: Final = 50  # with a hand of one size, for that size to be drawn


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
    data = evidence.measures["colours"].filter(policy=evidence.subject)
    if not (series := by_two_keys(data, "colour", "stage", "share")):
        return None
    first, last = (
        greatest(by_key(data, "colour", "share", stage=pick(data["stage"]))) for pick in (min, max)
    )
    title = f"The commonest play is {first} " + (
        "at both ends of the race" if first == last else f"at first and {last} at the end"
    )
    note = f"The plays of {evidence.subject}."
    return Curves("colours", data, title, "Share of plays (%)", _STAGE, series, note=note, describes=True)


def _camps(evidence: Evidence) -> Curves | None:
    data = evidence.measures["camps"].filter(policy=evidence.subject)
    data = data.filter(data["out_of"] >= min(_FEWEST_PLAYS, max(data["out_of"], default=0)))
    shares = by_key(data, "hand_size", "share")
    if not (chosen := {size: share for size, share in shares.items() if size}):
        return None
    size = greatest(chosen)
    title = f"By choice, {evidence.subject} camps most with a hand of {size}: {phrases.percent(chosen[size])}"
    if not chosen[size].estimate:
        title = f"{evidence.subject} never camped by choice"
    axis, across = "Turns spent camping (%)", "Movement cards in hand"
    return Curves("camps", data, title, axis, across, {"": shares}, describes=True)


def _boxing(evidence: Evidence) -> Curves | None:
    data = evidence.measures["boxing_by_stage"]
    if not (shares := by_key(data, "stage", "share", policy=evidence.subject)):
        return None
    first, last = shares[min(shares)].estimate, shares[max(shares)].estimate
    title = f"{evidence.subject} boxes {first:.0%} of its bonus cards at first and {last:.0%} at the end"
    data = data.filter(policy=evidence.subject)
    return Curves("boxing", data, title, "Bonus cards boxed (%)", _STAGE, {"": shares}, describes=True)


def _ranks(evidence: Evidence) -> Curves | None:
    data = evidence.measures["ranks"]
    if not (front := by_key(data, "stage", "win_share", rank=1)):
        return None
    first, last = front[min(front)].estimate, front[max(front)].estimate
    series = by_two_keys(data, "rank", "stage", "win_share")
    return Curves(
        "ranks",
        data,
        f"The front pawn goes on to win {first:.0%} of games from early on, and {last:.0%} from near the end",
        "Win share (%)",
        _STAGE,
        {"in front" if rank == 1 else f"place {rank}": shares for rank, shares in series.items()},
        par=evidence.summary.par,
        describes=True,
    )


def _edge(evidence: Evidence) -> Dots:
    data = evidence.measures["winning_edge"]
    edges = by_key(data, "source", "points")
    more, less = greatest(edges), least(edges)
    title = f"The winner's lead comes more from {more} than from {less}"
    if edges[more].low <= edges[less].high:
        title = "These games cannot tell whether the winner's lead comes more from boxes or from chips"
    rows = [(source.capitalize(), edge) for source, edge in edges.items()]
    axis = "Winner's score minus the others' average"
    return Dots("winning_edge", data, title, axis, rows, scale=1, par=(0, "level"), describes=True)


def _lengths(evidence: Evidence) -> Dots | None:
    changes = basis_of(evidence.worth).side_effects if evidence.worth else []
    if not (rounds := {each.words: figures["length"] for each, figures in changes}):
        return None
    most = max(rounds, key=lambda words: abs(rounds[words].estimate))
    title = f"Length changes most on {most}: by {phrases.amount(rounds[most], signed=True)} rounds"
    data = table({"course": words, "rounds": figure} for words, figure in rounds.items())
    axis, rows = "Change in the length of a game (rounds)", list(rounds.items())
    return Dots("terrain_lengths", data, title, axis, rows, scale=1, par=(0, "no change"))


def how_to_play(evidence: Evidence, section: Section) -> None:
    advise(evidence, section, "cards")
    section.add(
        Heading("Cards, camping and boxing"),
        "A player who never plays a colour still draws it, so those bans also measure a clogged hand."
        * bool(evidence.worth),
        evidence.worth_chart("cards"),
        evidence.worth_chart("habits"),
        _colours(evidence),
        _camps(evidence),
        _boxing(evidence),
        _edge(evidence),
    )
    if leads := [chart for chart in (evidence.worth_chart("starts"), _ranks(evidence)) if chart]:
        section.add(Heading("What a lead is worth"), *leads)
    if evidence.worth and (terrain := evidence.worth_chart("terrain")):
        rivals = "careless rivals" if len(evidence.design.entrants) == 1 else "its rivals"
        section.add(
            Heading("The terrain"),
            "Each kind of terrain was made plain in turn. Equal players win equally on any course, so the "
            f"first chart shows what that does to the edge of {evidence.subject} over {rivals}. A loss "
            "means that the terrain rewards its skill.",
            terrain,
            _lengths(evidence),
        )
