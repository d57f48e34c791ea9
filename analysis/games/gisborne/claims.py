"""What players claim about Gisborne, and the test of each."""

from __future__ import annotations

from typing import Final

import polars as pl

from ....sim.play.match import Match
from ... import phrases
from ...report.blocks import Claim, by_key
from ...report.claims import above, all_of, among_rivals, below, change, no_test
from ...report.evidence import Evidence
from ...report.lab import Contrast, lone, minus
from ...simulate.bounds import FigureBounds
from ...simulate.measures import Measures, Tables
from ...statistics.estimate import Estimate
from ...statistics.grouped import means
from ...worth.catalogue import interventions_for

_SLIPS: Final = 25  # rivals who are nearly as good make one choice in so many at random


def contrasts(match: Match) -> dict[str, Contrast]:
    policies, every = match.game.policies, {each.name: each for each in interventions_for(match)}
    expert, blind = policies[match.game.default_policy], policies["keeper"].with_params(chip=0)
    return {
        "blind_among_boxers": Contrast([lone(match, blind, policies["boxer"])]),
        "blind_among_experts": Contrast([lone(match, blind, expert)]),
        "slight_skill": Contrast([lone(match, expert, expert.with_params(noise=1 / _SLIPS))]),
        "camping": Contrast.of(match, [every["always_camp_short"]], [every["never_camp_short"]]),
    }


def tables(measures: Measures) -> Tables:
    """The final score of the front pawn at half time and of the rest, and how far it strays from its mean."""
    halfway = measures.details["plays"].filter(pl.col("round") == pl.col("round").max().over("game") // 2 + 1)
    score = pl.col("chip_points").cast(pl.Int64) + pl.col("boxed")
    rows = halfway.select("game", "deal", "seat", leading=pl.col("rank") == 1).join(
        measures.details["finishes"].select("game", "seat", score=score),
        on=["game", "seat"],
        maintain_order="left",
    )
    stray = (pl.col("score") - pl.col("score").mean().over("leading")).abs()
    bounds = FigureBounds(measures.design).points
    return {
        "leader_score": means(rows, ["leading"], "score", pl.col("score"), bounds),
        "leader_stray": means(rows, ["leading"], "score", stray, bounds),
    }


def _hard_to_catch(evidence: Evidence) -> Claim:
    share = by_key(evidence.measures["leaders"], "progress", "win_share", lead="front pawn")[0.3]
    par, given = evidence.summary.par, evidence.effect("head_start_2")
    cause = (
        f" A head start of 2 spaces changes the wins of {evidence.subject} by {change(given)}."
        if given
        else ""
    )
    return Claim(
        "Whoever starts best is hard to catch.",
        all_of(above(share, par), *[above(given)] if given else []),
        f"With {evidence.shown.players}, the pawn in front after three tenths of the game wins "
        f"{phrases.percent(share)} of games, where par is {phrases.plain_percent(par)}.{cause} The claim "
        "is read as saying that an early lead lasts.",
        "leaders",
    )


def _bonuses(evidence: Evidence) -> Claim:
    edges = {
        each.players: by_key(each.tables["winning_edge"], "source", "points") for each in evidence.recordings
    }
    facts = [
        f"{phrases.amount(edge['boxes'])} in boxed cards and {phrases.amount(edge['chips'])} in chips "
        f"with {who}"
        for who, edge in edges.items()
    ]
    return among_rivals(
        "Settlement bonuses decide more than chips do.",
        f"The winner outscores the others' average by {', and by '.join(facts)}.",
        *(above(minus(edge["boxes"], edge["chips"])) for edge in edges.values()),
    )


def _keeping(evidence: Evidence) -> Claim:
    weak, strong = (evidence.contrasts[f"blind_among_{rivals}"] for rivals in ("boxers", "experts"))
    return among_rivals(
        "A leader who keeps the bonus cards and ignores chips pulls away and wins.",
        f"A bot that plays just so, keeper with no regard for chips, is {change(weak)} from par among rivals "
        f"who box nearly all, and {change(strong)} at a table of {evidence.design.game.default_policy}.",
        above(weak),
        above(strong),
    )


def _leading(evidence: Evidence) -> Claim:
    score, stray = (
        by_key(evidence.measures[name], "leading", "score") for name in ("leader_score", "leader_stray")
    )
    return Claim(
        "Leading pays more but is riskier.",
        all_of(*(above(minus(each[True], each[False])) for each in (score, stray))),
        f"With {evidence.shown.players}, the front pawn at half time ends with a score of "
        f"{phrases.amount(score[True])}, and the others with {phrases.amount(score[False])}. Its score "
        f"typically strays {phrases.amount(stray[True])} from that, and theirs {phrases.amount(stray[False])}"
        ". The claim holds if both are greater for the leader: risk here means a less certain score.",
    )


def _luck(evidence: Evidence) -> Claim:
    assert evidence.recorded
    best = by_key(evidence.recorded.tables["starts"], "start", "win_share")["best"]
    luck, step = minus(best, Estimate.exact(evidence.summary.par)), evidence.ladder[0]
    slight = evidence.contrasts["slight_skill"]
    return among_rivals(
        "Luck outweighs skill.",
        f"The best opening hand is {change(luck)} from par. One {step.stronger} is {change(slight)} from par "
        f"among copies of itself that make one choice in {_SLIPS} at random, and {change(step.gain)} if "
        "they make one in four.",
        above(minus(luck, slight)),
        above(minus(luck, step.gain)),
    )


def _camping(evidence: Evidence) -> Claim:
    gain, never = evidence.contrasts["camping"], evidence.effect("never_camp_short")
    assert never
    rulings = above(gain), below(never)
    return Claim(
        "Camping pays when the hand is short.",
        rulings[0] if rulings[0] in ("holds", rulings[1]) else "undecided",
        f"Always camping with a short hand, as against never, changes the wins of {evidence.subject} by "
        f"{change(gain)}. Never doing so, as against its own choice, changes them by {change(never)}. The "
        "claim holds if the first is a gain, and only at times if the second is a loss.",
        depends=rulings == ("does not hold", "holds"),
    )


def _terrain(evidence: Evidence) -> Claim:
    words = "The terrain hardly matters."
    if not (effects := evidence.effects("terrain")):
        return no_test(words, "this course has no terrain")
    plain = effects[-1]
    return Claim(
        words,
        "undecided",
        f"On {plain.intervention.words}, how often {evidence.subject} beats its rivals changes by "
        f'{change(plain.change)}. Whether that is "hardly" is a matter of degree.',
        "worth_terrain",
        depends=True,
    )


def claims(evidence: Evidence) -> list[Claim]:
    return [
        test(evidence) for test in (_hard_to_catch, _bonuses, _keeping, _leading, _luck, _camping, _terrain)
    ]
