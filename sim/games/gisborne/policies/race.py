"""How `expert` reads the race: its own standing, what lies ahead, and what each rival is likely to do."""

from __future__ import annotations

import math
from typing import Any, Final

from ....engine.features import clamp, squash
from ....kernels.kernel import inline, kernel, lowest_bit
from ....kernels.lanes import Lanes, least, most, where
from ....kernels.structs import Array, Float, Int, List, Struct, UnclearedList
from ..helpers import wolf_loss
from ..limits import MAX_PLAYERS
from ..rules import points
from ..state import SWAMP, VILLAGE, Seat, View
from .common import front, mire, moves_earlier, points_ahead, rival_at, rounds_overdue, scarcity
from .course import marks_from
from .unlaid import Unlaid

_YOUNG: Final = 40.0  # strides to go, beyond which the game is simply young
_SIGHT: Final = 56  # spaces that are read at once
_MOST_MARKS: Final = 12


class Rival(Struct):
    space = Int()
    earlier = Float()  # the chance that it moves before us
    target = Int()  # the chip or the beach that it would aim at, or -1
    aim = Float()  # the chance that it plays to land there
    takes = Float()  # the chance that it gets that chip, if we do not
    middle = Float()  # where it ends otherwise, on average
    sharpness = Float()  # 1 / the spread of that
    threat = Float()  # its share of the danger to our win


class Mark(Struct):
    """A space that matters: one with a chip, a shortcut's entrance, or a river's far bank."""

    space = Int()
    gain = Int()  # the chip's value or the shortcut's length
    free = Float()  # the chance that no rival lands on the chip in this round
    swept = Float()  # the chance that they all pass it before we move


class Race(Struct):
    """Distances are in strides, the mean value of a card, so that they carry over to other decks."""

    stride = Float()
    per_space = Float()  # 1 / stride
    beach = Int()  # its space, as far as that can be told
    to_go = Float()  # strides from the leader to the beach
    young = Float()  # 1 at the start, 0 at the end
    stakes = Float()  # how well leading pays: 1 with the standard bonus, while the chips last
    scarcity = Float()
    chip_count = Int()
    chips = UnclearedList(
        Mark, _MOST_MARKS, length="chip_count"
    )  # from the last pawn on, as are the next two
    entrance_count = Int()
    entrances = UnclearedList(Mark, _MOST_MARKS, length="entrance_count")
    bank_count = Int()
    banks = UnclearedList(Mark, _MOST_MARKS, length="bank_count")
    wet = Float()  # the share of the tiles to come that has a river

    pace = Float()  # the worth of a space of progress
    place = Float()  # the settlements that our place at the end of this round will count for
    settlements = Float()  # that rivals are expected to bring in this round
    ending = Float()  # the chance that a rival reaches the beach in this round
    wolf = Float()  # the cost of each
    swamp = Float()
    village = Float()  # its worth
    step = Float()  # the bonus cards that one place is worth
    prize = Array(Float, MAX_PLAYERS)  # by rank: a settlement's worth to us, less its worth to a rival
    rival_count = Int()
    rivals = List(Rival, MAX_PLAYERS - 1, length="rival_count")


@kernel
def read_course(view: View, unlaid: Unlaid, race: Race) -> None:
    race.stride, race.per_space, race.beach, race.wet = (
        unlaid.stride,
        unlaid.per_space,
        unlaid.beach,
        unlaid.wet,
    )
    race.to_go = max(race.beach - front(view), 0) * race.per_space
    race.young = min(race.to_go / _YOUNG, 1.0)
    lead_pays = view.settings.bonus[0] - view.settings.bonus[1]
    chips_last = min((view.chips_in_stack + 2) / (view.tiles_to_come + 1), 1.0)
    race.stakes = clamp((0.5 + 0.5 * lead_pays) * chips_last, 0.25, 1.0)
    race.scarcity = scarcity(view)
    rear = view.seats[view.order[view.players - 1]].space
    for first in range(rear + 1, view.space_count, _SIGHT):
        chips, entrances, banks, _ = marks_from(view, first, _SIGHT)
        while chips and race.chip_count < _MOST_MARKS:
            at, chips, race.chip_count = first + lowest_bit(chips), chips & (chips - 1), race.chip_count + 1
            _mark(race.chips[race.chip_count - 1], at, view.spaces[at].chip)
        while entrances and race.entrance_count < _MOST_MARKS:
            at, entrances = first + lowest_bit(entrances), entrances & (entrances - 1)
            race.entrance_count += 1
            _mark(race.entrances[race.entrance_count - 1], at, view.spaces[at].shortcut)
        while banks and race.bank_count < _MOST_MARKS:
            at, banks, race.bank_count = first + lowest_bit(banks), banks & (banks - 1), race.bank_count + 1
            _mark(race.banks[race.bank_count - 1], at, 0)


@inline
def _mark(mark: Mark, space: int, gain: int) -> None:
    mark.space, mark.gain = space, gain


@inline
def river_looms(race: Race, space: Lanes, params: Any) -> Lanes:
    """From 1, with a river at the next step, to 0 with none in sight."""
    steps = space * 0.0 + math.inf
    for bank in race.banks:
        steps = where(space < bank.space, least(steps, bank.space - space), steps)
    return most(1.0 - (steps - 1) * race.per_space / params.river_sight, 0.0)


@kernel
def foresee(view: View, race: Race, params: Any) -> None:
    """Fill in the rest of a race whose course has been read."""
    pace = params.pace + params.pace_early * race.young + params.pace_crowd * (view.players - 4)
    overdue = rounds_overdue(view, race.stride, race.beach)
    race.pace = (max(pace, 0.1) * race.stakes + 0.2 * overdue) * race.per_space
    race.wolf = params.wolf * wolf_loss(view, view.seat)
    race.swamp = params.swamp * race.stakes * mire(view, race.stride)
    race.village = params.village * race.stakes * race.scarcity
    _foresee_rivals(view, race, params)
    _rank_threats(view, race, params)
    _foresee_chips(view, race, params)
    _value_ranks(view, race, params)


@inline
def _usual_move(view: View, race: Race, player: Seat, cards: float, stride: float, params: Any) -> float:
    """The spaces that a rival moves when it has no chip to land on."""
    eager = params.rival_hand + params.rival_first * (player.rank == 0)
    move: float = stride * (params.rival_step * min(cards, 1.0) + max(eager, 0.0) * cards)
    for entrance in race.entrances:
        if 0 < entrance.space - player.space < move + stride:
            return move + float(params.rival_shortcut) * entrance.gain
    for bank in race.banks:
        if 0 < bank.space - player.space < move + stride and player.hand_size >= view.settings.river_limit:
            return move + float(params.rival_river) * stride
    return move


@inline
def _foresee_rivals(view: View, race: Race, params: Any) -> None:
    """In the order of their turns, since a chip goes to the first who lands on it."""
    rules, target, free = view.settings, -1, 1.0
    race.rival_count = view.players - 1
    for index, rival in enumerate(race.rivals):
        seat = rival_at(view, index)
        player = view.seats[seat]
        rival.space, rival.earlier, rival.target = player.space, moves_earlier(view, seat), -1
        terrain = view.spaces[player.space].terrain
        slowed = rules.swamp_divisor if terrain == SWAMP else 1
        stride, per_space = race.stride / slowed, race.per_space * slowed
        cards = player.hand_size * (params.rival_village if terrain == VILLAGE else 1.0)
        cards = min(cards, params.rival_most * rules.max_play)
        rival.middle = player.space + _usual_move(view, race, player, cards, stride, params)
        rival.sharpness = per_space / (params.rival_spread + params.rival_hand_spread * cards)
        if cards == 0:
            continue
        for chip in race.chips:
            if chip.space > player.space:
                spare = params.rival_reach - (chip.space - player.space) * per_space
                within = clamp(0.5 + params.rival_edge * spare, 0.0, 1.0)
                rival.target = chip.space
                rival.aim = min(params.rival_aim + params.rival_greed * min(chip.gain, 4), 0.95) * within
                break
        spare = (
            params.rival_sprint + params.rival_hand_sprint * cards - (race.beach - player.space) * per_space
        )
        finishes = clamp(0.5 + params.rival_sprint_edge * spare, 0.0, 1.0)
        if finishes > rival.aim:
            rival.target, rival.aim = race.beach, finishes
            rival.takes = finishes * (1.0 - race.ending)
            race.ending += rival.takes
        else:
            free = free if rival.target == target else 1.0
            target, rival.takes = rival.target, rival.aim * free
            free -= rival.takes
        race.settlements += rival.takes


@inline
def _rank_threats(view: View, race: Race, params: Any) -> None:
    me, total, best = view.seats[view.seat], 0.0, points(view, view.seat) - points_ahead(view)
    for index, rival in enumerate(race.rivals):
        seat = rival_at(view, index)
        player = view.seats[seat]
        prospects = (player.space - front(view)) * race.per_space + player.hand_size - me.hand_size
        standing = (
            points(view, seat) - best + (params.threat_race * race.young + params.threat_late) * prospects
        )
        threat = 1.01 + squash(standing * params.threat_focus / (0.3 + race.young))
        rival.threat = threat * threat
        total += threat * threat
    for rival in race.rivals:
        rival.threat /= total


@inline
def _foresee_chips(view: View, race: Race, params: Any) -> None:
    for chip in race.chips:
        chip.free, chip.swept = 1.0, 1.0 * (chip.space > view.seats[view.seat].space)
        for rival in race.rivals:
            if rival.target == chip.space:
                chip.free *= 1.0 - rival.aim
            if rival.space < chip.space and chip.swept > 0:
                passes = 0.5 + 0.5 * squash((rival.middle - chip.space) * rival.sharpness)
                chip.swept *= passes * (1.0 - rival.aim) * rival.earlier
    later = params.rank + params.rank_chips * min(race.chip_count, 4) + params.rank_crowd * (view.players - 4)
    race.place = later * (1.0 - race.ending)


@inline
def _value_ranks(view: View, race: Race, params: Any) -> None:
    """The last pawn cannot box, so its cards count only while there is time to play them."""
    bonus, last, total = view.settings.bonus, view.players - 1, 0.0
    worth = 1.0 + params.bonus_early * race.young
    for rank in range(view.players):
        kept = 1.0 if rank < last else params.last_cards * squash(0.2 * race.to_go) * (1.0 - race.ending)
        race.prize[rank] = worth * bonus[rank] * kept
        total += race.prize[rank]
    for rank in range(view.players):
        race.prize[rank] -= (total - race.prize[rank]) / last
    race.step = worth * (bonus[0] - bonus[last - 1]) / (last - 1)


@kernel
def final_margin(view: View, race: Race, params: Any) -> float:
    """By which we would win on reaching the beach: as if we came first, and the rivals kept their order."""
    rules, best = view.settings, -1e9
    settlements = 1.0 + params.finish_settlements * (race.settlements - race.ending)
    for index, rival in enumerate(race.rivals):
        score = points(view, rival_at(view, index)) + settlements * rules.bonus[index + 1] * (
            index + 2 < view.players
        )
        if 0 <= rival.target < race.beach:
            score += rival.takes * view.spaces[rival.target].chip
        best = max(best, score)
    margin: float = points(view, view.seat) + rules.goal_chip + settlements * rules.bonus[0] - best
    return margin + 0.5  # a tie would be ours
