"""What variants do to each worth, in sentences."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Final

from ...sim.words import counted, listed
from .. import phrases
from ..statistics.verdicts import TOLERANCE, stalls
from .contrast import Contrast
from .findings import headline
from .shifts import Change

_MOST_VARIANTS: Final = 3  # that are told in full
_MOST_SENTENCES: Final = 4  # on single changes, for one variant
_MOST_NAMED: Final = 6  # in one sentence


def _led_by(words: str, sentence: str) -> str:
    return f"{words}, {sentence[0].lower()}{sentence[1:]}"


def in_baseline(sentence: str) -> str:
    return _led_by("In the baseline", sentence)


def _few(items: Sequence[str]) -> list[str]:
    more = len(items) - _MOST_NAMED + 1
    return [*items[: _MOST_NAMED - 1], f"{more} more"] if len(items) > _MOST_NAMED else list(items)


def _named(changes: Sequence[Change]) -> str:
    return listed(_few([each.after.intervention.words for each in changes]))


def _with_figures(changes: Sequence[Change]) -> str:
    each = [
        f"{one.after.intervention.words}, {phrases.points(one.win_share, signed=True)}" for one in changes
    ]
    return "; ".join(_few(each))


def _largest_first(changes: Sequence[Change], outcome: str) -> list[Change]:
    alike = [each for each in changes if each.verdict.outcome == outcome]
    return sorted(alike, key=lambda each: -abs(each.win_share.estimate))


def _about_changed(change: Change) -> str:
    before, after = (
        phrases.figures(one.change, 100, signed=True)[0] for one in (change.before, change.after)
    )
    verb = "rises" if change.verdict.direction > 0 else "falls"
    return (
        f"With {change.variant}, the worth of {change.after.intervention.words} {verb} by "
        f"{phrases.points(phrases.size(change.win_share))}, from {before} to {after}."
    )


def _undecided(changes: Sequence[Change]) -> str:
    one = changes[0]
    start, limit = f"With {one.variant}, it is undecided whether", phrases.tolerance(one.verdict)
    if len(changes) > 1:
        return f"{start} these worths change by more than {limit}: {_with_figures(changes)}."
    return (
        f"{start} the worth of {one.after.intervention.words} changes by more than {limit}: "
        f"{phrases.points(one.win_share, signed=True)}."
    )


def _about_undecided(changes: Sequence[Change]) -> str:
    clearest = min(changes, key=lambda one: one.verdict.games_needed or math.inf)
    advice = phrases.what_would_decide(clearest.verdict, "case")
    if clearest.verdict.games_needed and len(changes) > 1:
        advice = _led_by(f"For {clearest.after.intervention.words}", advice)
    return f"{_undecided(changes)} {advice}"


def _about_hopeless(changes: Sequence[Change]) -> str:
    each = [f"{one.after.intervention.words}, {phrases.amount(one.score, signed=True)}" for one in changes]
    return (
        f"With {changes[0].variant}, as in the baseline, these leave the subject under "
        f"{phrases.plain_percent(TOLERANCE)} of the wins, too few to show what the variant does. "
        f"Their worth in score changes thus: {'; '.join(_few(each))}."
    )


def _about_changes(changes: Sequence[Change]) -> list[str]:
    telling = [each for each in changes if not each.hopeless]
    changed = _largest_first(telling, "outside")
    found = [_about_changed(each) for each in changed[:_MOST_SENTENCES]]
    if rest := changed[_MOST_SENTENCES:]:
        found.append(f"With {rest[0].variant}, more worths change: {_with_figures(rest)}.")
    if undecided := _largest_first(telling, "undecided"):
        found.append(_about_undecided(undecided))
    if small := _largest_first(telling, "within"):
        found.append(
            f"With {small[0].variant}, there is no change that matters, being within "
            f"{phrases.tolerance(small[0].verdict)}, in the worth of {_named(small)}."
        )
    if hopeless := [each for each in changes if each.hopeless]:
        found.append(_about_hopeless(hopeless))
    return found


def _about_unmatched(contrast: Contrast, number: int) -> list[str]:
    name, found = contrast.variants[number].name, []
    before, after = (
        {each.name: each.words for each in contrast.interventions[first]}
        for first in (0, contrast.firsts[number])
    )
    alone = [shift.effect.intervention.name for shift in contrast.shifts[name] if not shift.change]
    for words, why in (
        ([before[key] for key in before if key not in after], "which only the baseline has"),
        ([after[key] for key in alone if key not in before], "which the baseline lacks"),
        ([after[key] for key in alone if key in before], "since the rivals are weakened on one side only"),
    ):
        if words:
            found.append(f"With {name}, no change is given for {listed(_few(words))}, {why}.")
    return found


def _about_variant(contrast: Contrast, number: int) -> list[str]:
    variant, baseline = contrast.variants[number], contrast.variants[0].match
    shifts = contrast.shifts[variant.name]
    found = _about_changes([shift.change for shift in shifts if shift.change])
    for _, alike in groupby(shifts, lambda shift: shift.effect.group.name):
        effects = [shift.effect for shift in alike]
        if effects[0].relative is not None:
            found.append(_led_by(f"With {variant.name}", headline(effects, variant.match.lineup[0].label)))
    if variant.match.players != baseline.players:
        now, before = (phrases.plain_percent(1 / match.players) for match in (variant.match, baseline))
        found.append(
            f"With {variant.name}, par is {now} and not {before}. Worths are in points at both tables, so "
            "their changes include what that does."
        )
    return found + _about_unmatched(contrast, number)


def _about_the_rest(contrast: Contrast, names: Sequence[str]) -> str:
    changes = [each for each in contrast.changes if each.variant in names]
    changed, small, undecided = (
        len(_largest_first(changes, one)) for one in ("outside", "within", "undecided")
    )
    return (
        f"Of {counted(len(changes), 'worth')} under {counted(len(names), 'more variant')}, with smaller "
        f"changes: {changed} changed, {small} with no change that matters, and {undecided} undecided."
    )


def _about_stalls(contrast: Contrast) -> list[str]:
    """Among all the games, those of one variant that never ends could pass for a stray few."""
    stalled = []
    for number, parts in contrast.parts.items():
        truncated = sum(part.truncated for part in parts.values())
        if stalls(truncated, games := sum(part.played_games for part in parts.values())):
            stalled.append(f"{contrast.variants[number].name} ({truncated:,} of {games:,})")
    return [f"Many games did not end, which colours the worths of: {listed(_few(stalled))}."] * bool(stalled)


def about_variants(contrast: Contrast) -> list[str]:
    names, ranked = [variant.name for variant in contrast.variants], contrast.most_changed()
    found = _about_stalls(contrast)
    for name in ranked[:_MOST_VARIANTS]:
        found += _about_variant(contrast, names.index(name))
    if rest := ranked[_MOST_VARIANTS:]:
        found.append(_about_the_rest(contrast, rest))
    if same := [name for name in names[1:] if name not in ranked]:
        verb = "are" if len(same) > 1 else "is"
        found.append(
            f"{listed(_few(same))} {verb} the same as the baseline, so each worth changes by exactly 0."
        )
    return found


def changes_headline(changes: Sequence[Change]) -> str:
    """The main finding on one group's changes, as the title of its chart."""
    if not (telling := [each for each in changes if not each.hopeless]):
        return "These leave the subject too few wins to show what a variant does to their worth."
    if changed := _largest_first(telling, "outside"):
        return _about_changed(changed[0])
    if undecided := _largest_first(telling, "undecided"):
        return _undecided(undecided[:1])
    one, variants = changes[0], {each.variant for each in changes}
    which = f"With {one.variant}" if len(variants) == 1 else "Under every variant"
    limit, aside = phrases.tolerance(one.verdict), ", where wins can show it" * (len(telling) < len(changes))
    return f"{which}, the worth of {one.after.group.title} changes by less than {limit}{aside}."
