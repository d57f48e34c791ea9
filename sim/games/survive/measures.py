"""Records a row for each explorer: where it began, how it left, and what became of it."""

from __future__ import annotations

from typing import Final

from ...engine.journal import Journal, Recorder, Row
from ...kernels.kernel import clear, inline, kernel, records_at, span
from ...kernels.structs import Array, Int, Int8, Int16, Records
from .helpers import is_kept
from .limits import MAX_PLAYERS
from .settings import SurviveSettings
from .state import (
    ABOARD,
    BOARD,
    DIVE,
    EMBARK,
    LOST,
    MOVE,
    NONE,
    ON_LAND,
    SAFE,
    SINK,
    TRANSFER,
    UNPLACED,
    Option,
    State,
)

FATES: Final = ("volcano", "saved", "serpent", "shark", "whirlpool")
_VOLCANO, _SAVED, _SERPENT, _SHARK, _WHIRLPOOL = range(5)
DEPARTURES: Final = ("stayed", "embarked", "dived", "sank")
_STAYED, _EMBARKED, _DIVED, _SANK = range(4)
MEANS: Final = ("none", "swimming", "own boat", "shared boat")  # an explorer has the last that applies
_SWIMMING, _OWN_BOAT, _SHARED_BOAT = range(1, 4)
OPENING_ROUNDS: Final = 4  # in which the tiles that a seat draws count as its start


class Voyage(Row):
    start_hex = Int16()
    left_turn = Int16()
    end_turn = Int16()
    end_hex = Int16()
    seat = Int8()
    value = Int8()
    start_terrain = Int8()
    departure = Int8()
    means = Int8()
    fate = Int8()
    caused_by = Int8()  # the seat whose turn it was at a loss, or `NONE`
    cause = Int8()  # the kind of decision that led to it
    opening_tiles = Int8()
    place = Int8()


class _Journal(Journal):
    """How things stood before the last step."""

    steps = Int()
    turn = Int()
    mover = Int()
    decision = Int()
    lost_serpent = Int()
    lost_shark = Int()
    opening_tiles = Array(Int8, MAX_PLAYERS)


@inline
def _note_change(state: State, index: int, voyage: Voyage, journal: _Journal) -> None:
    explorer, tally = state.explorers[index], state.tally
    if voyage.place == UNPLACED:
        voyage.start_hex, voyage.start_terrain = explorer.hex, state.hexes[explorer.hex].terrain
    elif voyage.place == ON_LAND and voyage.left_turn == 0:
        voyage.left_turn, voyage.means = journal.turn, max(voyage.means, _SWIMMING)
        voyage.departure = voyage.departure or _SANK
    voyage.place = explorer.place
    if explorer.place == SAFE:
        voyage.fate, voyage.end_turn = _SAVED, journal.turn
    elif explorer.place == LOST:
        # One step loses explorers to one kind of danger only.
        by_serpent, by_shark = (
            tally.lost_serpent > journal.lost_serpent,
            tally.lost_shark > journal.lost_shark,
        )
        voyage.fate = _SERPENT if by_serpent else _SHARK if by_shark else _WHIRLPOOL
        voyage.end_turn, voyage.caused_by, voyage.cause = journal.turn, journal.mover, journal.decision


@inline
def _note_choice(state: State, option: Option, voyages: Records[Voyage], journal: _Journal) -> None:
    """What the state will no longer show if the explorer is attacked as it arrives."""
    action = option.action
    if state.decision == MOVE and action in (EMBARK, BOARD, TRANSFER, DIVE):
        voyage = voyages[option.piece]
        voyage.means = max(voyage.means, _SWIMMING if action == DIVE else _OWN_BOAT)
        voyage.departure = voyage.departure or (_DIVED if action == DIVE else _EMBARKED)
    elif state.decision == SINK and state.turn <= OPENING_ROUNDS * state.players:
        journal.opening_tiles[state.mover] += is_kept(state.back[option.target])
    journal.turn, journal.mover, journal.decision = state.turn, state.mover, state.decision
    journal.lost_serpent, journal.lost_shark = state.tally.lost_serpent, state.tally.lost_shark
    journal.steps += 1


@inline
def _close(state: State, voyages: Records[Voyage], journal: _Journal) -> None:
    for index, explorer in enumerate(state.explorers):
        voyage = voyages[index]
        voyage.game, voyage.seat, voyage.value = journal.game, explorer.owner, state.true_value[index]
        voyage.end_hex, voyage.opening_tiles = explorer.hex, journal.opening_tiles[explorer.owner]
        if voyage.fate == _VOLCANO:
            voyage.end_turn = state.turn
        if explorer.place != LOST:
            voyage.caused_by = voyage.cause = NONE
    journal.count += len(voyages)
    journal.game += 1
    journal.steps = 0


@kernel
def observe(state: State, option: Option, journal: _Journal) -> int:
    voyages = span(records_at(journal.rows, Voyage, journal.room), journal.count, state.explorer_count)
    if journal.steps == 0:
        clear(voyages)
        clear(journal.opening_tiles)
    for index, explorer in enumerate(state.explorers):
        voyage = voyages[index]
        if explorer.place != voyage.place:
            _note_change(state, index, voyage, journal)
        if explorer.place == ABOARD and voyage.means != _SHARED_BOAT:
            boat = state.boats[state.hexes[explorer.hex].boat]
            voyage.means = _SHARED_BOAT if boat.crew[explorer.owner] < boat.aboard else _OWN_BOAT
    if state.over:
        _close(state, voyages, journal)
    else:
        _note_choice(state, option, voyages, journal)
    return 0


def _most_rows(settings: SurviveSettings, players: int) -> int:
    return players * len(settings.own_values(players))


RECORDER: Final = Recorder(Voyage, _Journal, observe, _most_rows)
