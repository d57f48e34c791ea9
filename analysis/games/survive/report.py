"""Escape, for the balance report."""

from __future__ import annotations

from typing import Any, Final

from ....sim.games.survive.settings import PRESETS, SurviveSettings
from ....sim.games.survive.state import PLACE
from ....sim.play.match import Match
from ....sim.policies.restricted import BY_LOT, restrict
from ... import phrases
from ...report.blocks import Curves, Dots, Places, Section, by_key, by_two_keys
from ...report.evidence import Evidence
from ...report.lab import table_of

SEATS: Final = "A seat is a place in the order of play: seat 1 takes the first turn."
ASSUMED: Final = (
    "Editions of the game differ, and the rules here follow one of them, with its gaps filled from the "
    "published rulebook. It is assumed that a creature does not spare the player who moved it, and that "
    "tied players share the win unless the setting ties is changed."
)
ADVICE: Final = {
    "wait": "Leave the island early.",
    "forget_values": "Remember which explorer is which.",
    "never_share": "Be ready to share a rival's boat.",
    "never_swim": "Be ready to swim.",
    "on_beach": "Keep your best explorer off the beach.",
}
_HEADERS: Final = {
    "start_hex": "starting hex",
    "end_hex": "hex",
    "left_round": "left land on its owner's turn",
    "means": "way of travel",
}
_FEWEST_LEAVERS: Final = 50  # in one round, for that round to be drawn
_VOLCANO: Final = "The volcano takes all who are still on the board at the end."
_MEANS: Final = {
    "own boat": "In a boat of one colour",
    "shared boat": "In a shared boat",
    "swimming": "Only swimming",
}


def variations(settings: SurviveSettings) -> dict[str, dict[str, Any]]:
    step, swim = not settings.land_to_boat, not settings.landing_is_swim
    return {
        "the published rulebook's rules": PRESETS["rulebook"],
        f"boarding from {'land too' if step else 'the water only'}": {"land_to_boat": step},
        f"landing that {'uses' if swim else 'does not use'} the swim": {"landing_is_swim": swim},
    }


def placing_by_lot(match: Match) -> Match:
    """Players put their best explorers on good hexes and look after them, which would pass for the hex."""
    return table_of(match, restrict(match.game, match.lineup[0], (BY_LOT, PLACE), (0, 0)))


def _starts(evidence: Evidence) -> Places:
    """A stored run has only the games as they were played."""
    recorded = evidence.by_lot or evidence.shown
    data = recorded.tables["saved_by_hex"]
    title = "How many explorers were saved from each starting hex"
    note = "Players put their valuable explorers on the good hexes, and look after those best."
    if evidence.by_lot:
        note = (
            f"Every explorer was placed by lot, and {recorded.players} played on, so this is the hex's doing."
        )
        if len(rings := by_key(recorded.tables["saved_by_distance"], "steps", "saved")) > 1:
            near, far = (phrases.percent(rings[pick(rings)]) for pick in (min, max))
            title = f"Of explorers put nearest an exit, {near} are saved, and of those put furthest, {far}"
    return Places(
        "saved_by_hex",
        data,
        title,
        "Explorers saved (%)",
        by_key(data, "start_hex", "saved"),
        note=f"{note} Exits, from which explorers land, are outlined in green.",
        describes=not evidence.by_lot,
        headers=_HEADERS,
    )


def _described(evidence: Evidence, note: str = "") -> dict[str, Any]:
    return {
        "note": f"{evidence.shown.note} {note}".strip(),
        "describes": True,
        "headers": _HEADERS,
    }


def _losses(evidence: Evidence) -> Places | None:
    data = evidence.measures["losses"]
    if not (shares := by_key(data, "end_hex", "share")):
        return None
    title = "Where explorers are lost to serpents, sharks and whirlpools"
    return Places("losses", data, title, "Share of those deaths (%)", shares, **_described(evidence))


def _fates(evidence: Evidence, by: str, key: str, across: str, words: str) -> Curves | None:
    data = evidence.measures[f"fates_by_{by}"].drop_nulls(key)
    data = data.filter(data["out_of"] >= min(_FEWEST_LEAVERS, max(data["out_of"], default=0)))
    if not (series := by_two_keys(data, "fate", key, "share")):
        return None
    title = "No explorer was saved"
    if saved := series.get("saved"):
        first, last = (
            f"{phrases.percent(saved[at])} of those {words} {at}" for at in (min(saved), max(saved))
        )
        title = f"{first} are saved" + f", and {last}" * (len(saved) > 1)
    named = {fate: series[fate] for fate in sorted(series, key=lambda fate: fate != "saved")}
    axis = "Share of explorers (%)"
    return Curves(f"fates_by_{by}", data, title, axis, across, named, **_described(evidence, _VOLCANO))


def _means(evidence: Evidence) -> Dots | None:
    data = evidence.measures["saved_by_means"]
    found = by_key(data, "means", "saved")
    if not (rows := [(words, found[means]) for means, words in _MEANS.items() if means in found]):
        return None
    title = "How many are saved by each way of travel"
    return Dots("saved_by_means", data, title, "Explorers saved (%)", rows, **_described(evidence))


def how_to_play(evidence: Evidence, section: Section) -> None:
    section.add(_starts(evidence))
    places = [chart for group in ("terrain", "hexes", "berths") if (chart := evidence.worth_chart(group))]
    section.fold(
        "Where to start",
        "A hex is named by its row's letter and its place in that row. A berth is one where a boat may begin."
        * bool(places),
        *places,
    )
    section.fold(
        "Getting away",
        evidence.worth_chart("habits"),
        evidence.worth_chart("tiles", plain=False),
        _losses(evidence),
        _means(evidence),
        _fates(evidence, "value", "value", "Value of the explorer", "of value"),
        _fates(
            evidence, "round", "left_round", "Its owner's turn on which it left land", "who leave on turn"
        ),
    )
