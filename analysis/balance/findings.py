"""What a search found, in sentences."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from ...sim.words import counted, listed
from .. import phrases
from ..compare.figures import SEAT_GAP
from .brief import Brief, Candidate, Readings
from .goals import Outcome
from .proof import Fix, Level, worth_showing

_MEASURES_EACH: Final = 3


@dataclass(frozen=True)
class Found:
    outcome: Outcome  # of the rules as they are, by which it was decided whether to search
    start: Readings
    tried: dict[Candidate, Readings]  # in the race, best first
    unchanged: Fix
    proved: list[Fix]
    games: int
    practice: int  # games of each retraining

    @property
    def brief(self) -> Brief:
        return self.unchanged.brief

    @cached_property
    def fixes(self) -> list[Fix]:
        return worth_showing(self.proved)


def goal(brief: Brief) -> str:
    return listed([f"the {target.figure.words} is to be {target.range_words}" for target in brief.targets])


def _with_count(brief: Brief, players: int) -> str:
    return f" with {players} players" * (len(brief.counts) > 1)


def _state(brief: Brief, readings: Readings, only_unmet: bool = False) -> str:
    """Each figure, at the count of players at which it is worst."""
    parts = []
    for target in brief.targets:
        if only_unmet and all(target.outcome(reading) == "met" for reading in readings):
            continue
        _, reading = brief.furthest(readings, target)
        said = target.figure.said(reading.figure(target.name))
        parts.append(f"the {target.figure.words} is {said}{_with_count(brief, reading.match.players)}")
    return listed(parts)


def change(fix: Fix) -> str:
    brief, level, parts = fix.brief, fix.levels[0], []
    for target in brief.targets:
        _, after = brief.furthest(level.after, target)
        before = level.before[brief.counts.index(after.match.players)]
        was, now = (target.figure.said(reading.figure(target.name)) for reading in (before, after))
        moves = f"is {now}" if before.stalled else f"goes from {was} to {now}"
        parts.append(f"the {target.figure.words} {moves}{_with_count(brief, after.match.players)}")
    return f"On fresh deals with {level.label}, {listed(parts)}."


def verdict(fix: Fix) -> str:
    """A word or two."""
    if fix.works:
        is_sharp = fix.brief.blur(fix.levels[0].after) <= 1
        return "works" if fix.outcome == "met" else "probably works" if is_sharp else "may work"
    if fix.is_near:
        return "fails with strong players"
    return "is not enough" if fix.outcome == "missed" else "is probably not enough"


def _about_level(fix: Fix, level: Level) -> str | None:
    if fix.outcome_at(level) == "met":
        return None
    state = _state(fix.brief, level.after, only_unmet=True)
    if any(reading.stalled for reading in level.after):
        return f"Too many games of {level.label} do not end for it to be judged."
    if fix.overshoots(level):
        who = f"weak players ({level.label})" if level.is_weak else level.label
        turned = "the seat that was worst now beats the one that was best, and " * (
            fix.brief.names == [SEAT_GAP]
        )
        return f"It overshoots for {who}: {turned}{state}."
    return f"For {level.label} it misses the goal: {state}." if fix.outcome_at(level) == "missed" else None


def cautions(fix: Fix) -> list[str]:
    found = [_about_level(fix, level) for level in fix.levels[1:]]
    marks = [f"It makes the game much {listed(fix.marks)}."] * bool(fix.marks)
    return [*marks, *filter(None, found)]


def side_effects(fix: Fix) -> str:
    names = fix.brief.names
    aimed = [*names, *["length"] * (fix.brief.game.length_counter in names)]
    told = [
        f"{moved}{_with_count(fix.brief, each.after.match.players)}"
        for each in fix.effects
        if (moved := each.moved(_MEASURES_EACH, but=aimed))
    ]
    return f"It also changes {'; '.join(told)}." if told else "No side effect of any size is shown."


def _unsearched(found: Found) -> list[str]:
    brief, unchanged = found.brief, found.unchanged
    state = f"with {unchanged.levels[0].label}, {_state(brief, found.start)}"
    if found.outcome == "met":
        opening = f"Nothing is needed: {state}, where {goal(brief)}."
    else:
        opening = (
            f"No change is recommended, since none is shown to be needed: {state}, where {goal(brief)}. "
            "More --games may settle it."
        )
    return [
        opening,
        *(
            f"But with {level.label}, {_state(brief, level.after, only_unmet=True)}. "
            "To search for such players, name them as --policies."
            for level in unchanged.levels[1:]
            if unchanged.outcome_at(level) == "missed"
        ),
    ]


def _searched(found: Found) -> list[str]:
    brief, start = found.brief, found.unchanged.levels[0].before
    if found.fixes and (best := found.fixes[0]).works:
        doubt = f" It {verdict(best)}: {goal(brief)}, and the interval for a verdict reaches past that."
        return [f"To fix it: {best.candidate.text}", change(best) + doubt * (best.outcome != "met")]
    is_open = any(fix.outcome != "missed" and (fix.works or not fix.is_near) for fix in found.proved)
    opening = (
        f"Nothing tried is {'shown to be ' * is_open}enough, as {goal(brief)}. "
        f"It tried {counted(len(found.tried), 'change')}, and --vary adds more."
    ) + " More --games may settle it." * is_open
    if found.fixes:
        return [opening, f"The nearest: {found.fixes[0].candidate.text} {change(found.fixes[0])}"]
    return [opening, *[f"As it is, {_state(brief, start)}."] * (brief.miss(start) < math.inf)]


def headlines(found: Found) -> list[str]:
    told = _searched(found) if found.outcome == "missed" else _unsearched(found)
    if stalled := next((reading for reading in found.start if reading.stalled), None):
        advice = " Give --set or --vary a setting that lets them end." * (not found.fixes)
        told.insert(0, f"As the rules are, {phrases.truncation(stalled.truncated, stalled.games)}{advice}")
    return told


def about_fix(fix: Fix) -> list[str]:
    return [*cautions(fix), side_effects(fix)]
