"""From a finished game to the direction in which the weights should move: an actor-critic's gradient.

The objective, summed over decisions, is `credit * log(chance of the choice) + curiosity * entropy - critic *
error ** 2 / 2`. Credit and errors come from generalised advantage estimation (Schulman et al. 2016).
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Final

from ..engine.state import MAX_SEATS, Outcome
from ..kernels.kernel import address_of, clear, inline, kernel, records_at, scratch, span, struct_at
from ..kernels.structs import Array, Bool, Float, Int, Records, Struct
from ..kernels.vectors import add_multiple, add_outer, apply_layer, pass_back
from .network import MARGIN, REWARDS, TRUST, WIN, Layouts
from .thinking import Decision, Desk, Odds

_CLOSE: Final = 0.2  # of the greatest score: the margin that earns half of what a margin can
_NEGLIGIBLE: Final = 2e-4  # most candidates are so unlikely that their slope is not worth passing back


class Study(Struct):
    """What to make of the games, and the sums of what was."""

    reversed = Int()  # the address of the weights' transposes
    gradient = Int()  # and that of the sum, which is laid out as the weights are
    credit = Array(Float, REWARDS)  # for a unit of advantage in each
    imitation = Float()  # credit for any choice at all
    curiosity = Float()
    critic = Float()
    reach = Float()  # GAE's λ, for each turn
    critic_reach = Float()
    cap_is_usual = Bool()  # so that a game which it stops counts as it stands
    decisions = Int()
    squared_credit = Float()


class _Returns(Struct):
    for_choice = Array(Float, MAX_SEATS, REWARDS)
    for_critic = Array(Float, MAX_SEATS, REWARDS)


@kernel
def _reward(tally: Outcome, players: int, stalled: bool, returns: _Returns) -> None:
    """Each is near 0 for an average seat. The margin says much more about a game than the win alone."""
    winners, greatest = 0, 1
    for seat in range(players):
        winners, greatest = winners + tally.won[seat], max(greatest, abs(tally.score[seat]))
    for seat in range(players):
        rival = -greatest
        for other in range(players):
            rival = rival if other == seat else max(rival, tally.score[other])
        # Lost by all, or the leader would learn to stall.
        share = 0.0 if stalled else tally.won[seat] / winners
        margin = tally.score[seat] - rival + share - 0.5
        margin = -1.0 if stalled else margin / (abs(margin) + _CLOSE * greatest)
        returns.for_choice[seat, WIN] = returns.for_critic[seat, WIN] = 2 * (share - 1 / players)
        returns.for_choice[seat, MARGIN] = returns.for_critic[seat, MARGIN] = margin + 1 - 2 / players


@inline
def _take_credit(
    study: Study, returns: _Returns, seat: int, same_turn: bool, foretold: Any, at_foretold: Any
) -> float:
    """The credit of the seat's latest decision, after which the returns are those of the one before."""
    credit, for_choice, for_critic = 0.0, returns.for_choice[seat], returns.for_critic[seat]
    for reward in range(REWARDS):
        advantage, error = for_choice[reward] - foretold[reward], for_critic[reward] - foretold[reward]
        for_choice[reward] = foretold[reward] + (1.0 if same_turn else study.reach) * advantage
        for_critic[reward] = foretold[reward] + (1.0 if same_turn else study.critic_reach) * error
        credit += study.credit[reward] * advantage
        at_foretold[reward] = study.critic * error
    study.squared_credit += credit * credit
    return credit + study.imitation


def student_for(layouts: Layouts) -> Callable[[Desk, Study, Outcome, int], None]:
    """The kernel that adds the gradient of the game whose decisions are on the desk."""
    weights_layout, reversed_layout = layouts.weights, layouts.reversed
    thought_layout, outputs_layout = layouts.thought, layouts.outputs
    candidate_layout, units_layout = layouts.candidate, layouts.units

    @inline
    def through_candidates(
        desk: Desk, study: Study, decision: Decision, credit: float, outputs: Any, at_outputs: Any
    ) -> None:
        first, count, end = decision.first, decision.count, desk.candidate_count
        candidates: Records[Any] = span(records_at(desk.candidates, candidate_layout, end), first, count)
        units: Records[Any] = span(records_at(desk.units, units_layout, end), first, count)
        odds, entropy = span(records_at(desk.odds, Odds, end), first, count), 0.0
        gradient: Any = struct_at(study.gradient, weights_layout)
        at_units = scratch(units_layout).values
        favourite, others = 0, 0.0
        for index, each in enumerate(odds):
            entropy -= each.chance * (each.score - decision.log_total)
            favourite = index if each.chance > odds[favourite].chance else favourite
        # The favourite comes last, and makes the slopes add up to 0 whatever was neglected. Otherwise all
        # scores would drift together, until single precision could no longer tell them apart.
        for turn in range(1, count + 1):
            index = (favourite + turn) - count * (favourite + turn >= count)
            each, features = odds[index], candidates[index].features
            surprise = decision.log_total - each.score - entropy
            slope = credit * (index == decision.chosen) + each.chance * (study.curiosity * surprise - credit)
            slope = -others if index == favourite else slope * (abs(slope) > _NEGLIGIBLE)
            if slope != 0:
                others += slope
                pass_back(at_units, outputs.gate, units[index].values, slope)
                add_outer(gradient.option, features, at_units)
                add_multiple(at_outputs.context, at_units, 1.0)
                add_multiple(at_outputs.gate, units[index].values, slope)
                at_outputs.rest[TRUST] += slope * features[0]  # the hint

    @inline
    def through_layers(study: Study, thought: Any, slopes: Any) -> None:
        gradient: Any = struct_at(study.gradient, weights_layout)
        back: Any = struct_at(study.reversed, reversed_layout)
        add_outer(gradient.outputs, thought.second, slopes.outputs)
        apply_layer(slopes.second, gradient.zeros, slopes.outputs, back.outputs, -math.inf)
        pass_back(slopes.second, slopes.second, thought.second, 1.0)
        slopes.second[0] = 0.0  # this unit is held at 1
        add_outer(gradient.second, thought.first, slopes.second)
        apply_layer(slopes.first, gradient.zeros, slopes.second, back.second, -math.inf)
        pass_back(slopes.first, slopes.first, thought.first, 1.0)
        slopes.first[0] = 0.0
        add_outer(gradient.first, thought.situation, slopes.first)

    @kernel
    def study_game(desk: Desk, study: Study, tally: Outcome, players: int) -> None:
        returns, slopes, count = scratch(_Returns), scratch(thought_layout), desk.decision_count
        at_outputs: Any = struct_at(address_of(slopes), outputs_layout)
        _reward(tally, players, tally.truncated and not study.cap_is_usual, returns)
        for index in range(count - 1, -1, -1):
            decision = records_at(desk.decisions, Decision, count)[index]
            thought: Any = records_at(desk.thoughts, thought_layout, count)[index]
            outputs: Any = struct_at(address_of(thought), outputs_layout)
            clear(at_outputs)
            credit = _take_credit(
                study, returns, decision.seat, decision.same_turn, outputs.rest, at_outputs.rest
            )
            through_candidates(desk, study, decision, credit, outputs, at_outputs)
            through_layers(study, thought, slopes)
        study.decisions += count

    return study_game
