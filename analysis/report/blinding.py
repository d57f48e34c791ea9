"""Tells an advantage that the rules give a seat from one that a network has made for itself.

A network that is told its seat may learn a style for each, and one style may beat the others. The gap is then
as real at a table whose seats are all alike.
"""

from __future__ import annotations

from dataclasses import replace

from ...sim.engine.features import feature_names
from ...sim.learning.generic_features import features_of
from ...sim.learning.learned import Learned, trained_policy
from ...sim.learning.network import Network
from ...sim.play.match import Match
from ..simulate.findings import seat_verdict
from ..simulate.summary import Summary
from ..statistics.estimate import are_apart
from .lab import Lab, table_of


def _blinded(match: Match) -> Match | None:
    """A table of one network, which now takes every seat for the average one."""
    policy, names = match.lineup[0], feature_names(features_of(match.game).situation)
    seats = {f"seat[{seat}]" for seat in range(match.players)}
    rows = [row for row, name in enumerate(names) if name in seats]
    if not (rows and isinstance(policy.strategy, Learned)):
        return None
    trained = policy.strategy.trained()
    first = trained.network.matrices["first"].copy()
    first[rows] = first[rows].mean(axis=0)
    network = Network({**trained.network.matrices, "first": first})
    blind = trained_policy(match.game, replace(trained, network=network))
    return table_of(match, replace(blind, changes=policy.changes, given_label=policy.label))


def _is_unfair(summary: Summary) -> bool:
    verdict = seat_verdict(summary)
    return bool(verdict and verdict.outcome == "outside")


def without_own_gap(lab: Lab, match: Match, told: Summary) -> Summary:
    """The games of the network not told its seat, if that ends the unfairness that it had when `told`."""
    if not (_is_unfair(told) and (blinded := _blinded(match))):
        return told
    blind = lab.summary(blinded, told.games)
    is_gone = not (blind.stalled or _is_unfair(blind)) and are_apart(blind.seat_gap(), told.seat_gap())
    return blind if is_gone else told
