"""The kernel with which a network chooses. In practice games it also keeps what it thought."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from typing import Any

from ..engine.game import Game
from ..engine.loop import ask_in_place, leave_score, mind_of
from ..engine.settings import Settings
from ..kernels.chance import Rng, random_below, random_unit
from ..kernels.kernel import address_of, clear, inline, kernel, records_at, span, struct_at
from ..kernels.structs import Bool, Float32, Int, Int32, Records, Struct, fields_of, new_records
from ..kernels.vectors import apply_layer, dot
from .generic_features import features_of
from .network import TRUST, Widths, layouts_for


class Decision(Struct):
    """One that a learner made."""

    first = Int32()  # of its candidates
    count = Int32()
    chosen = Int32()
    seat = Int32()
    same_turn = Bool()
    log_total = Float32()  # a score less this is the logarithm of its chance


class Odds(Struct):
    score = Float32()
    chance = Float32()


class Desk(Struct):
    """One thread's memory. Each of the first seven is an address."""

    weights = Int()
    workspace = Int()
    thoughts = Int()
    decisions = Int()
    candidates = Int()
    units = Int()
    odds = Int()
    teacher = Int()  # a bot whose choices it copies, or 0
    # A learner draws its choices by their odds, and keeps them while there is room.
    decision_room = Int()
    candidate_room = Int()
    decision_count = Int()
    candidate_count = Int()


def new_desk(game: Game, widths: Widths, settings: Settings, players: int, decisions: int = 0) -> Desk:
    """To learn, it needs room for some `decisions`. Its rows are `vars(desk)["rows"]`."""
    layouts, desk = layouts_for(features_of(game), widths), Desk()
    most_options = game.most_options(settings, players)
    desk.decision_room, desk.candidate_room = decisions, decisions * min(most_options, 16)
    candidates = desk.candidate_room + most_options
    rows = vars(desk)["rows"] = {
        "workspace": features_of(game).workspace(settings, players),
        "thoughts": new_records(layouts.thought, decisions + 1),
        "decisions": new_records(Decision, decisions + 1),
        "candidates": new_records(layouts.candidate, candidates),
        "units": new_records(layouts.units, candidates),
        "odds": new_records(Odds, candidates),
    }
    for name, row in rows.items():
        setattr(desk, name, address_of(row))
    return desk


@inline
def _any_as_good(odds: Records[Odds], best: int, rng: Rng) -> int:
    """Ties break at random."""
    chosen, ties = best, 1
    for index in range(best + 1, len(odds)):
        if odds[index].score == odds[best].score:
            ties += 1
            chosen = index if random_below(rng, ties) == 0 else chosen
    return chosen


@kernel
def _draw(decision: Decision, odds: Records[Odds], best: int, rng: Rng) -> int:
    """By the softmax of the scores."""
    top, total = odds[best].score, 0.0
    for each in odds:
        each.chance = math.exp(max(each.score - top, -30.0))
        total += each.chance
    decision.log_total = top + math.log(total)
    drawn, left = best, random_unit(rng)
    for index, each in enumerate(odds):
        each.chance /= total
        if 0 <= left < each.chance:
            drawn = index
        left -= each.chance
    return drawn


@cache
def chooser_for(game: Game, widths: Widths) -> Callable[[Any, Records[Any], Any, Rng], int]:
    features, always_draws = features_of(game), game.is_simultaneous
    describe, situation_layout, described_layout = features.describe, features.situation, features.candidate
    layouts = layouts_for(features, widths)
    weights_layout, thought_layout, outputs_layout = layouts.weights, layouts.thought, layouts.outputs
    candidate_layout, units_layout = layouts.candidate, layouts.units

    @inline
    def read_situation(weights: Any, thought: Any) -> None:
        apply_layer(thought.first, weights.zeros, thought.situation, weights.first, 0.0)
        thought.first[0] = 1.0
        apply_layer(thought.second, weights.zeros, thought.first, weights.second, 0.0)
        thought.second[0] = 1.0
        apply_layer(thought.outputs, weights.zeros, thought.second, weights.outputs, -math.inf)

    situation_at = fields_of(thought_layout)["situation"].offset

    @kernel
    def choose(view: Any, options: Records[Any], params: Any, rng: Rng) -> int:
        desk = struct_at(params.workspace, Desk)
        number, first, end = desk.decision_count, desk.candidate_count, desk.candidate_count + len(options)
        weights: Any = struct_at(desk.weights, weights_layout)
        thought: Any = records_at(desk.thoughts, thought_layout, number + 1)[number]
        clear(thought.situation)
        situation = struct_at(address_of(thought) + situation_at, situation_layout)
        situation.always = 1.0
        described = span(records_at(desk.candidates, described_layout, end), first, len(options))
        count = describe(view, options, situation, described, rng, desk.workspace)
        if count == 1:
            return described[0].index

        read_situation(weights, thought)
        outputs: Any = struct_at(address_of(thought), outputs_layout)
        candidates: Records[Any] = span(records_at(desk.candidates, candidate_layout, end), first, count)
        units: Records[Any] = span(records_at(desk.units, units_layout, end), first, count)
        odds, chosen = span(records_at(desk.odds, Odds, end), first, count), 0
        for index in range(count):
            values = units[index].values
            apply_layer(values, outputs.context, candidates[index].features, weights.option, 0.0)
            odds[index].score = dot(values, outputs.gate) + (1 + outputs.rest[TRUST]) * described[index].hint
            chosen = index if odds[index].score > odds[chosen].score else chosen
        for index in range(count if mind_of(rng).marks else 0):
            leave_score(mind_of(rng).marks, described[index].index, odds[index].score)
        if desk.decision_room == 0 and not always_draws:
            return described[_any_as_good(odds, chosen, rng)].index

        decision = records_at(desk.decisions, Decision, number + 1)[number]
        chosen = _draw(decision, odds, chosen, rng)
        choice = described[chosen].index
        if desk.teacher:
            choice, chosen = ask_in_place(desk.teacher, view, options, rng), -1
            for index in range(count):
                chosen = index if described[index].index == choice else chosen
        if chosen >= 0 and number < desk.decision_room and first + count <= desk.candidate_room:
            decision.first, decision.count, decision.chosen, decision.seat = first, count, chosen, view.seat
            decision.same_turn = situation.same_turn > 0
            desk.decision_count, desk.candidate_count = number + 1, first + count
        return choice

    return choose
