"""What players claim about Gisborne, and the test of each."""

from __future__ import annotations

import polars as pl

from ....sim.play.match import Match
from ... import phrases
from ...report.blocks import Claim, Ruling, by_key
from ...report.claims import OF_SIZE, above, all_of, as_a_plan, below, change, no_test
from ...report.evidence import Evidence
from ...report.lab import Contrast, lone, minus
from ...simulate.bounds import FigureBounds
from ...simulate.measures import Measures, Tables
from ...statistics.grouped import means


def contrasts(match: Match) -> dict[str, Contrast]:
    policies = match.game.policies
    return {"keeping": Contrast([lone(match, policies["keeper"], policies["boxer"])])}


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
    return Claim(
        "Whoever starts best is hard to catch.",
        above(share, 0.5),
        f"The pawn in front after three tenths of the game wins {phrases.percent(share)} of games, where "
        f"par is {phrases.plain_percent(evidence.summary.par)}. Hard to catch is taken to mean winning more "
        "than half.",
        "leaders",
    )


def _bonuses(evidence: Evidence) -> Claim:
    edges = by_key(evidence.measures["winning_edge"], "source", "points")
    return Claim(
        "Settlement bonuses decide more than chips do.",
        above(minus(edges["boxes"], edges["chips"]), 0),
        f"The winner outscores the others' average by {phrases.amount(edges['boxes'])} in boxed bonus cards "
        f"and by {phrases.amount(edges['chips'])} in chips. The claim holds if the first is greater.",
        "winning_edge",
    )


def _keeping(evidence: Evidence) -> Claim:
    gain = evidence.contrasts["keeping"]
    return Claim(
        "A leader who keeps the bonus cards and ignores chips pulls away and wins.",
        above(gain),
        "keeper and boxer both race for the lead, but keeper holds on to its bonus cards until near the "
        f"beach. One keeper at a table of boxer is {change(gain)} from par.{as_a_plan(evidence, 'keeper')} "
        "keeper does not spurn chips, so this tests the keeping alone.",
        "invasion",
    )


def _leading(evidence: Evidence) -> Claim:
    score, stray = (
        by_key(evidence.measures[name], "leading", "score") for name in ("leader_score", "leader_stray")
    )
    return Claim(
        "Leading pays more but is riskier.",
        all_of(*(above(minus(each[True], each[False]), 0) for each in (score, stray))),
        f"The front pawn at half time ends with a score of {phrases.amount(score[True])}, and the others "
        f"with {phrases.amount(score[False])}. Its score typically strays {phrases.amount(stray[True])} "
        f"from that, and theirs {phrases.amount(stray[False])}. The claim holds if both are greater for the "
        "leader: risk here means a less certain score.",
        "leaders",
    )


def _luck(evidence: Evidence) -> Claim:
    luck, step = by_key(evidence.measures["starts"], "start", "win_share")["gap"], evidence.ladder[1]
    return Claim(
        "Luck outweighs skill.",
        above(minus(luck, step.gain), 0),
        f"The best opening hand is {change(luck)} from the worst, and {step.stronger} is "
        f"{change(step.gain)} from par among careless copies of itself. The claim holds if the first is "
        "greater. Between players of nearly equal skill, luck counts for more than this suggests.",
        "skill_seat_luck",
    )


def _camping(evidence: Evidence) -> Claim:
    never, always = evidence.effect("never_camp_short"), evidence.effect("always_camp_short")
    assert never and always
    return Claim(
        "Camping pays when the hand is short.",
        below(never),
        f"Barred from camping by choice with a short hand, {evidence.subject} changes its win share by "
        f"{change(never)}; the claim holds if that is a loss {OF_SIZE}. Made to camp every such time, it "
        f"changes it by {change(always)}.",
        "worth_habits",
    )


def _terrain(evidence: Evidence) -> Claim:
    words = "The terrain hardly matters."
    if not (effects := evidence.effects("terrain")):
        return no_test(words, "this course has no terrain")
    rulings: dict[str, Ruling] = {"within": "holds", "outside": "does not hold", "undecided": "undecided"}
    largest = max(effects, key=lambda effect: abs(effect.change.estimate))
    return Claim(
        words,
        all_of(*(rulings[effect.verdict.outcome] for effect in effects)),
        f"The claim holds if no terrain, made plain, changes how often {evidence.subject} beats its rivals. "
        f"The largest change is {change(largest.change)}, on {largest.intervention.words}.",
        "worth_terrain",
    )


def claims(evidence: Evidence) -> list[Claim]:
    return [
        test(evidence) for test in (_hard_to_catch, _bonuses, _keeping, _leading, _luck, _camping, _terrain)
    ]
