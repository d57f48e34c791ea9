"""Skill, luck and drama."""

from __future__ import annotations

from typing import Final

import polars as pl

from .. import phrases
from ..result import table
from ..statistics.estimate import Estimate
from ..statistics.verdicts import judge
from .blocks import Block, Curves, Dots, Finding, Section, Terms, by_key, by_two_keys
from .evidence import Evidence, Recorded

_LEADS: Final = {"points": "most points", "front pawn": "front pawn"}
_HALF: Final = 0.5
_ABOUT: Final = 0.05  # a share this near to a half is "about half"


def _starts(recorded: Recorded) -> dict[str, Estimate]:
    return by_key(recorded.tables["starts"], "start", "win_share")


def _luck_of_the_start(evidence: Evidence, section: Section) -> None:
    usual, *strong = tables = evidence.recordings
    gap = _starts(usual)["gap"]
    verdict = judge(gap, usual.games)
    lead = "Luck matters." if verdict.direction > 0 else "The luck of the start is not shown to matter."
    fact = f"The best start, by {usual.start}, wins {phrases.more_games(gap)} than the worst."
    fact += "".join(evidence.dissent(gap, _starts(each)["gap"], phrases.with_interval) for each in strong)
    section.findings.append(Finding(lead, fact, "starts"))
    found = [(each.players, _starts(each)) for each in tables]
    section.add(
        Dots(
            "starts",
            table({"players": who, **starts} for who, starts in found),
            f"The best start wins {phrases.more_games(gap)} than the worst",
            "Win share (%)",
            [
                (f"{end.capitalize()} start, with {who}", starts[end])
                for who, starts in found
                for end in ("best", "worst")
            ],
            par=(evidence.summary.par, "par"),
            note=f"A start is judged by {usual.start}. That is only a part of all luck.",
            headers={"best": "best start wins", "worst": "worst start wins"},
        )
    )


def _upsets(evidence: Evidence) -> Dots:
    step = evidence.ladder[0]
    return Dots(
        "upsets",
        table(map(vars, evidence.ladder)),
        f"One {step.weaker} at a table of {step.stronger} wins {phrases.percent(step.upset)}",
        "Win share of the lone weaker player (%)",
        [(f"{each.weaker} among {each.stronger}", each.upset) for each in evidence.ladder],
        par=(evidence.summary.par, "par"),
    )


def _luck_of_the_careless(evidence: Evidence, section: Section) -> None:
    """For a game that does not say what a good start is."""
    upset = evidence.ladder[0].upset
    lead = "Skill counts." if upset.high < evidence.summary.par else "Skill is not shown to beat luck."
    fact = f"Luck lets a player who makes one choice in four at random win {phrases.percent(upset)} of games."
    section.findings.append(Finding(lead, fact, "upsets"))
    section.add(_upsets(evidence))


def _one_scale(evidence: Evidence) -> Dots:
    rows = [("skill", f"{step.stronger} over {step.weaker}", step.gain) for step in evidence.ladder]
    if not evidence.summary.stalled:
        rows.append(("seat", "the best seat over the worst", evidence.summary.seat_gap()))
    if evidence.recorded and evidence.recorded.start:
        rows.append(("luck", "the best start over the worst", _starts(evidence.recorded)["gap"]))
    return Dots(
        "skill_seat_luck",
        table(dict(zip(("source", "description", "gain"), row, strict=True)) for row in rows),
        "Skill, seat and luck on one scale",
        "Gain in win share (points)",
        [(f"{source.capitalize()}: {words}", gain) for source, words, gain in rows],
        par=(0, "no gain"),
        note="Skill is what one better player gains over par. It is as large as the rivals are weak.",
    )


def _runaway(share: Estimate, par: float) -> str:
    """In words that are true of the figure, and draw no line of their own."""
    if share.low <= par:
        return "A lead at half time is not shown to count."
    if share.low > _HALF and share.estimate > _HALF + _ABOUT:
        return "The leader usually gets away."
    if share.high < _HALF and share.estimate < _HALF - _ABOUT:
        return "The leader is usually caught."
    is_sharp = share.margin <= _ABOUT
    return (
        "The leader is caught about half the time." if is_sharp else "It is unclear if the leader gets away."
    )


def _leaders(evidence: Evidence, section: Section) -> None:
    tables = evidence.recordings
    curves = [by_two_keys(each.tables["leaders"], "lead", "progress", "win_share") for each in tables]
    lead = max(curves[0], key=lambda way: curves[0][way][_HALF].estimate)
    share, *strong = (each[lead][_HALF] for each in curves)
    fact = f"Whoever has the {_LEADS[lead]} at half time wins {phrases.percent(share)} of games"
    dissent = "".join(evidence.dissent(share, each, phrases.percent) for each in strong)
    section.findings.append(Finding(_runaway(share, evidence.summary.par), f"{fact}.{dissent}", "leaders"))
    section.add(
        Curves(
            "leaders",
            pl.concat(
                each.tables["leaders"].select(pl.lit(each.players).alias("players"), pl.all())
                for each in tables
            ),
            fact,
            "Win share of the leader (%)",
            "How much of the game has been played (%)",
            {
                _LEADS[way] + f", {each.players}" * bool(strong): {
                    round(at * 100): one for at, one in shares.items()
                }
                for each, ways in zip(tables, curves, strict=True)
                for way, shares in ways.items()
            },
            par=evidence.summary.par,
            note="Players who are level share the lead.",
            describes=True,
            headers={"lead": "leading by"},
        )
    )


def _spread(shown: Recorded, column: str, title: str, across: str) -> Curves:
    name, data = f"{column}s", shown.tables[f"{column}s"]
    shares, note = {"": by_key(data, column, "share")}, shown.note
    return Curves(
        name, data, title, "Share of games (%)", across, shares, note=note, headers={column: across}
    )


def _endings(shown: Recorded) -> list[Block]:
    figures, unit = by_key(shown.tables["drama"], "measure", "mean"), shown.design.game.length_counter
    said = {name: phrases.amount(figure) for name, figure in figures.items()}
    ahead, lasts = f"The winner's score is ahead by {said['margin']}", f"A game lasts {said['length']} {unit}"
    return [
        _spread(shown, "margin", f"{ahead} on average", "Winner's score minus the runner-up's"),
        _spread(shown, "length", f"{lasts} on average", f"Length ({unit})"),
        Terms(
            [
                ("Changes of lead", f"{said['lead_changes']} in a game, going by points scored"),
                ("Comeback", f"the winner was at worst {said['comeback']} behind in score"),
                ("Winning score", said["winning_score"]),
                ("Level at the top", f"{phrases.percent(figures['ties'])} of games, before any tie-break"),
            ]
        ),
    ]


def drama(evidence: Evidence) -> Section:
    section = Section("drama", "Luck and drama")
    has_starts = evidence.recorded and evidence.recorded.start
    if has_starts:
        _luck_of_the_start(evidence, section)
    elif evidence.ladder:
        _luck_of_the_careless(evidence, section)
    if evidence.recorded:
        _leaders(evidence, section)
    if evidence.ladder:
        section.fold("Skill against luck", _one_scale(evidence), _upsets(evidence) if has_starts else None)
    if evidence.recorded:
        section.fold("Margins and lengths", *_endings(evidence.shown))
    return section
