"""Records a row for each play, each choice of what to box, and each seat at the end."""

from __future__ import annotations

from typing import Final

from ...engine.journal import Journal, Recorder, Row
from ...kernels.kernel import clear, inline, kernel, records_at
from ...kernels.structs import Int8, Int16, Int32
from .settings import GisborneSettings
from .state import DISCARD, Option, State

FINISH: Final = 3  # in place of a kind of decision


class Step(Row):
    """A seat as it stands before it chooses, and its choice."""

    hand_total = Int32()
    round = Int16()
    space = Int16()
    hand_size = Int16()
    chip_points = Int16()
    boxed = Int16()
    distance = Int16()
    decision = Int8()
    seat = Int8()
    rank = Int8()
    terrain = Int8()
    colour = Int8()
    cards = Int8()
    due = Int8()


@inline
def _add_step(state: State, seat: int, journal: Journal) -> Step:
    step, player = records_at(journal.rows, Step, journal.room)[journal.count], state.seats[seat]
    journal.count += 1
    clear(step)
    step.game, step.round, step.seat = journal.game, state.round, seat
    step.space, step.rank, step.terrain = player.space, player.rank, state.spaces[player.space].terrain
    step.hand_size, step.chip_points, step.boxed = player.hand_size, player.chip_points, player.boxed
    for index, kind in enumerate(state.settings.kinds):
        step.hand_total += state.hands[seat, index] * kind.value
    return step


@kernel
def observe(state: State, option: Option, journal: Journal) -> int:
    if state.over:
        for seat in range(state.players):
            _add_step(state, seat, journal).decision = FINISH
        journal.game += 1
    elif state.decision != DISCARD:
        step = _add_step(state, state.seat, journal)
        step.decision, step.due = state.decision, state.due
        step.colour, step.cards, step.distance = option.colour, option.cards, option.distance
    return 0


def _most_rows(settings: GisborneSettings, players: int) -> int:
    settlements = len(settings.chips.stack) + 2
    return players * (settings.max_rounds + settlements + 1)


RECORDER: Final = Recorder(Step, Journal, observe, _most_rows)
