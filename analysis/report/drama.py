"""Skill, luck and drama."""

from __future__ import annotations

from ...sim.words import listed
from .. import phrases
from ..result import table
from ..statistics.estimate import Estimate
from .blocks import Curves, Dots, Finding, Section, Terms, by_key, by_two_keys, greatest
from .evidence import Evidence
from .lab import minus
from .skill import SkillAndLuck

_LEADS = {"points": "most points", "front pawn": "front pawn"}


def _skill(evidence: Evidence, section: Section) -> None:
    start_gap = by_key(evidence.measures["starts"], "start", "win_share")["gap"] if evidence.start else None
    seat_gap = None if evidence.summary.stalled else evidence.summary.seat_gap()
    found = SkillAndLuck(evidence.ladder, seat_gap, start_gap)
    tables, step = found.tables, evidence.ladder[1]
    scale = tables["skill_seat_luck"]
    won = minus(step.gain, Estimate.exact(-evidence.summary.par))
    gains = by_key(scale, "description", "gain")
    sources = dict(zip(scale["description"], scale["source"], strict=True))
    section.findings.append(
        Finding(
            f"One {step.stronger} among careless players, who make one choice in four at random, wins "
            f"{phrases.percent(won)} of games, and one careless player among {step.stronger} bots wins "
            f"{phrases.percent(step.upset)}.",
            "skill_seat_luck",
            abs(step.gain.estimate),
        )
    )
    upsets = {f"{each.weaker} among {each.stronger}": each.upset for each in evidence.ladder}
    kinds = listed(list(dict.fromkeys(sources.values()))).capitalize()
    section.add(
        f"{kinds} {'are' if seat_gap or start_gap else 'is'} put on one scale here. A step of "
        "skill is what one better player gains over par at a table of players from the step below. "
        f"{step.weaker} makes one choice in four at random.",
        Dots(
            "skill_seat_luck",
            scale,
            f"{sources[greatest(gains)].capitalize()} makes the largest difference: {greatest(gains)}",
            "Gain in win share (points)",
            [(f"{sources[words].capitalize()}: {words}", gain) for words, gain in gains.items()],
            par=(0, "no gain"),
        ),
        Dots(
            "upsets",
            tables["ladder"],
            f"One {step.weaker} at a table of {step.stronger} wins {phrases.percent(step.upset)}",
            "Win share of the lone weaker player (%)",
            list(upsets.items()),
            par=(evidence.summary.par, "par"),
        ),
    )


def _starts(evidence: Evidence, section: Section) -> None:
    starts = by_key(evidence.measures["starts"], "start", "win_share")
    best, worst = phrases.percent(starts["best"]), phrases.percent(starts["worst"])
    text = f"The luckiest start, by {evidence.start}, wins {best} of games, and the unluckiest {worst}."
    section.findings.append(Finding(text, "starts", abs(starts["gap"].estimate)))
    rows = {"Best start at the table": starts["best"], "Worst start": starts["worst"]}
    section.add(
        Dots(
            "starts",
            table({"start": name, "win_share": share} for name, share in rows.items()),
            f"The best start wins {starts['best'].estimate:.0%} of games and the worst "
            f"{starts['worst'].estimate:.0%}",
            "Win share (%)",
            list(rows.items()),
            par=(evidence.summary.par, "par"),
            note=f"A start is judged by {evidence.start}.",
        )
    )


def _spread(evidence: Evidence, name: str, column: str, title: str, across: str) -> Curves:
    data = evidence.measures[name]
    return Curves(name, data, title, "Share of games (%)", across, {"": by_key(data, column, "share")})


def _drama(evidence: Evidence, section: Section) -> None:
    measures, unit = evidence.measures, evidence.design.game.length_counter
    figures = by_key(measures["drama"], "measure", "mean")
    leaders = by_two_keys(measures["leaders"], "lead", "progress", "win_share")
    halves = {_LEADS[lead]: each[0.5] for lead, each in leaders.items()}
    lead, changes = greatest(halves), phrases.amount(figures["lead_changes"])
    half_time = f"Whoever has the {lead} at half time wins {phrases.percent(halves[lead])} of games"
    section.findings.append(
        Finding(f"{half_time}.", "leaders", abs(halves[lead].estimate - evidence.summary.par) / 2)
    )
    length, margin = (phrases.amount(figures[name]) for name in ("length", "margin"))
    section.add(
        Curves(
            "leaders",
            measures["leaders"],
            half_time,
            "Win share of the leader (%)",
            "How much of the game has been played (%)",
            {
                _LEADS[lead]: {round(at * 100): share for at, share in each.items()}
                for lead, each in leaders.items()
            },
            par=evidence.summary.par,
            note="Players who are level share the lead.",
            describes=True,
        ),
        _spread(
            evidence,
            "margins",
            "margin",
            f"The winner's score is ahead by {margin} on average",
            "Winner's score minus the runner-up's",
        ),
        _spread(
            evidence, "lengths", "length", f"A game lasts {length} {unit} on average", f"Length ({unit})"
        ),
        Terms(
            [
                ("Changes of lead", f"{changes} in a game, going by points scored"),
                (
                    "Comeback",
                    f"the winner was at worst {phrases.amount(figures['comeback'])} behind in score",
                ),
                ("Winning score", phrases.amount(figures["winning_score"])),
                ("Level at the top", f"{phrases.percent(figures['ties'])} of games, before any tie-break"),
            ]
        ),
    )


def drama(evidence: Evidence) -> Section:
    section = Section("drama", "Skill, luck and drama" if evidence.ladder else "Luck and drama")
    if evidence.ladder:
        _skill(evidence, section)
    if evidence.start:
        _starts(evidence, section)
    if evidence.measures:
        _drama(evidence, section)
    return section
