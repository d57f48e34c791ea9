"""Escape, for the balance report."""

from __future__ import annotations

from typing import Any, Final

from ....sim.games.survive.settings import PRESETS, SurviveSettings
from ... import phrases
from ...report.blocks import Curves, Dots, Heading, Places, Section, by_key, by_two_keys, greatest, least
from ...report.evidence import Evidence
from ...report.how_to_play import advise

SEATS: Final = "A seat is a place in the order of play: seat 1 takes the first turn."
ASSUMED: Final = (
    "Editions of the game differ, and the rules here follow one of them, with its gaps filled from the "
    "published rulebook. It is assumed that a creature does not spare the player who moved it, and that "
    "tied players share the win unless the setting ties is changed."
)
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


def _starts(evidence: Evidence) -> Places:
    data = evidence.measures["saved_by_hex"]
    shares = by_key(data, "start_hex", "saved")
    best, worst = greatest(shares), least(shares)
    return Places(
        "saved_by_hex",
        data,
        f"Survival runs from {shares[worst].estimate:.0%} for explorers who start on {worst} to "
        f"{shares[best].estimate:.0%} on {best}",
        "Explorers saved",
        shares,
        note="Players may put their valuable explorers on the good hexes, and look after those best.",
        describes=True,
    )


def _losses(evidence: Evidence) -> Places | None:
    data = evidence.measures["losses"]
    if not (shares := by_key(data, "end_hex", "share")):
        return None
    worst = greatest(shares)
    title = f"The deadliest hex is {worst}, with {phrases.percent(shares[worst])} of all deaths"
    note = "Deaths by serpent, shark and whirlpool. Those caught by the volcano are not counted."
    return Places("losses", data, title, "Share of deaths", shares, note=note, describes=True)


def _fates(evidence: Evidence, by: str, key: str, across: str, words: str) -> Curves | None:
    data = evidence.measures[f"fates_by_{by}"].drop_nulls(key)
    data = data.filter(data["out_of"] >= min(_FEWEST_LEAVERS, max(data["out_of"], default=0)))
    if not (series := by_two_keys(data, "fate", key, "share")):
        return None
    title = "No explorer was saved"
    if saved := series.get("saved"):
        first, last = (f"{saved[at].estimate:.0%} of those {words} {at}" for at in (min(saved), max(saved)))
        title = f"{first} are saved" + f", and {last}" * (len(saved) > 1)
    named = {fate: series[fate] for fate in sorted(series, key=lambda fate: fate != "saved")}
    return Curves(
        f"fates_by_{by}", data, title, "Share of explorers (%)", across, named, note=_VOLCANO, describes=True
    )


def _means(evidence: Evidence) -> Dots | None:
    data = evidence.measures["saved_by_means"]
    found = by_key(data, "means", "saved")
    if not (shares := {words: found[means] for means, words in _MEANS.items() if means in found}):
        return None
    best, worst = (f"{shares[way].estimate:.0%} {way.lower()}" for way in (greatest(shares), least(shares)))
    title = f"Survival is {best}" + f", and {worst}" * (best != worst)
    return Dots("saved_by_means", data, title, "Explorers saved (%)", list(shares.items()), describes=True)


def how_to_play(evidence: Evidence, section: Section) -> None:
    for group in ("tiles", "terrain", "hexes", "berths"):
        advise(evidence, section, group)
    section.add(
        Heading("Where to start"),
        "A hex is named by its row's letter and its place in that row. An exit, outlined in green, is a sea "
        "hex from which explorers land in safety. A berth is a hex where a boat may begin.",
        _starts(evidence),
        *map(evidence.worth_chart, ("berths", "hexes", "terrain")),
        Heading("Getting away"),
        _losses(evidence),
        evidence.worth_chart("habits"),
        _fates(evidence, "value", "value", "Value of the explorer", "of value"),
        _fates(
            evidence, "round", "left_round", "Its owner's turn on which it left land", "who leave on turn"
        ),
        _means(evidence),
        evidence.worth_chart("tiles"),
    )
