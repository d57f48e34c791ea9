"""What `expert` expects of the round: where the rivals will go, and what each space would be worth."""

from __future__ import annotations

from typing import Any, Final

from ...kernel import inline, kernel
from ...structs import Array, Float, Int, Int8, List, Struct
from ..helpers import UNLAID, chip_at, mean_card, next_chip, points, spaces_to_go, terrain_at, wolf_loss
from ..limits import MAX_PLAYERS, MAX_TILES
from ..state import BEACH, MAP, SWAMP, VILLAGE, WOLF, View
from .common import clamp, front, rounds_overdue, squash

_HORIZON: Final = 40.0  # strides to go, beyond which the game is simply young


class Rival(Struct):
    space = Int()
    earlier = Int()  # 1 if it moves before us
    target = Int()  # the chip that it would aim at, or -1
    aim = Float()  # the chance that it plays to land there
    takes = Float()  # the chance that it gets that chip, if we do not
    middle = Float()  # where it ends otherwise, on average
    sharpness = Float()  # 1 / the spread of that
    threat = Float()  # its share of the danger to our win


class Race(Struct):
    """Distances are in strides, the mean value of a card, so that they carry over to other decks."""

    stride = Float()
    per_space = Float()  # 1 / stride
    to_go = Float()  # strides from the leader to the beach
    young = Float()  # 1 at the start, 0 at the end
    margin = Float()  # our points less the best rival's
    pace = Float()  # what a space of progress is worth
    settlements = Float()  # that rivals are expected to cause in this round
    ending = Float()  # the chance that a rival reaches the beach in this round
    new_chip = Float()  # the mean of the stack, or 0
    wolf = Float()  # what a wolf would cost
    rival_count = Int()
    rivals = List(Rival, MAX_PLAYERS - 1, length="rival_count")
    prize = Array(Float, MAX_PLAYERS)  # by rank: a settlement's worth to us, less its worth to a rival
    tile_count = Int()
    tiles = Array(Int8, MAX_TILES)  # those that may come next


class Spot(Struct):
    """A space that a play could end on."""

    space = Int()
    worth = Float()
    river = Float()  # the chance of crossing one on the way
    squeeze = Float()  # how much a river further on threatens a big hand
    gap = Int()  # the distance to play for the next chip, or 0
    lure = Float()  # the worth of holding that distance


@kernel
def read_race(view: View, race: Race, params: Any) -> None:
    race.stride = mean_card(view)
    race.per_space = 1.0 / race.stride
    race.to_go = spaces_to_go(view, front(view)) * race.per_space
    race.young = min(race.to_go / _HORIZON, 1.0)
    best = points(view, view.order[0] if view.order[0] != view.seat else view.order[1])
    for seat in range(view.players):
        if seat != view.seat:
            best = max(best, points(view, seat))
    race.margin = points(view, view.seat) - best


@kernel
def foresee(view: View, race: Race, params: Any) -> None:
    """Fill in the rest of a race that has been read."""
    pace = (
        params.pace
        + params.pace_early * race.young
        + 0.05 * rounds_overdue(view, race.stride, spaces_to_go(view, 0))
    )
    race.pace = pace * race.per_space
    race.wolf = wolf_loss(view, view.seat)
    _foresee_rivals(view, race, params)
    _value_ranks(view, race, params)
    _list_unseen(view, race)


@inline
def _foresee_rivals(view: View, race: Race, params: Any) -> None:
    rules, me = view.settings, view.seats[view.seat]
    threats, target, free = 0.0, -1, 1.0
    for rank in range(view.players):
        seat = view.order[rank]
        if seat == view.seat:
            continue
        race.rival_count += 1
        player, rival = view.seats[seat], race.rivals[race.rival_count - 1]
        rival.space, rival.earlier = player.space, int(rank < me.rank)
        stride, cards = race.stride, min(player.hand_size, 3 * rules.max_play)
        terrain = view.spaces[player.space].terrain
        if terrain == SWAMP:
            stride /= rules.swamp_divisor
        usable = min(cards * (params.rival_village if terrain == VILLAGE else 1.0), 3.0 * rules.max_play)
        rival.middle = player.space + stride * (
            params.rival_step * min(cards, 1) + params.rival_hand * usable
        )
        rival.sharpness = 1.0 / (stride * (params.rival_spread + params.rival_hand_spread * usable))
        rival.target = next_chip(view, player.space)
        if rival.target != target:
            target, free = rival.target, 1.0
        if target >= 0 and cards > 0:
            reach = min(params.rival_reach + params.rival_hand_reach * usable, 1.7 * rules.max_play)
            within = clamp(0.5 + params.rival_edge * (reach - (target - player.space) / stride), 0.0, 1.0)
            rival.aim = params.rival_aim * within * usable / (usable + 1.5)
            rival.takes = rival.aim * free
            free -= rival.takes
            race.settlements += rival.takes
            if terrain_at(view, target) == BEACH:
                race.ending += rival.takes
        standing = points(view, seat) - points(view, view.seat) + race.margin
        prospects = (player.space - front(view)) * race.per_space + player.hand_size - me.hand_size
        standing += params.threat_race * race.young * prospects
        threat = 1.01 + squash(standing * params.threat_focus / (0.3 + race.young))
        rival.threat = threat * threat
        threats += rival.threat
    for rival in race.rivals:
        rival.threat /= threats


@inline
def _value_ranks(view: View, race: Race, params: Any) -> None:
    """The last pawn cannot box, so its cards count only while there is time to play them."""
    last, total = view.players - 1, 0.0
    for rank in range(view.players):
        kept = 1.0 if rank < last else params.last_cards * squash(0.2 * race.to_go)
        race.prize[rank] = view.settings.bonus[rank] * kept
        total += race.prize[rank]
    for rank in range(view.players):
        race.prize[rank] -= (total - race.prize[rank]) / last


@inline
def _list_unseen(view: View, race: Race) -> None:
    rules = view.settings
    if view.tiles_to_come > 1:
        for tile in range(1, rules.tile_count - 1):
            race.tiles[race.tile_count] = tile
            race.tile_count += not view.tile_laid[tile]
    if view.chips_in_stack > 0:
        total = 0
        for chip in range(rules.chip_count):
            total += 0 if view.chip_seen[chip] else rules.chips[chip]
        race.new_chip = total / view.chips_in_stack


@inline
def _terrain_worth(view: View, race: Race, terrain: int, params: Any) -> float:
    worth = 0.0
    if terrain == WOLF:
        worth = -params.wolf * race.wolf
    elif terrain == VILLAGE:
        worth = params.village
    elif terrain == SWAMP:
        rules = view.settings
        worth = -params.swamp * (2.0 - 2.0 / rules.swamp_divisor)
        worth -= max(rules.swamp_divisor * race.per_space - 1.0, 0.0)  # one card no longer gets out
    return worth


@kernel
def judge_spot(view: View, race: Race, spot: Spot, params: Any) -> None:
    """Set the worth of ending the turn on `spot.space`, the hand aside."""
    space, me = spot.space, view.seats[view.seat]
    terrain = terrain_at(view, space)
    worth = race.pace * (space - me.space)
    chip, found = float(chip_at(view, space)), 0.0
    if terrain == UNLAID:
        rules, step, share = view.settings, space - view.space_count, 1.0 / race.tile_count
        for index in range(race.tile_count):
            tile = rules.tiles[race.tiles[index]]
            if step >= tile.length:
                spot.river += share * (tile.rivers > 0)
                continue
            layout = rules.layouts[tile.first + step]
            spot.river += share * (layout.rivers > 0)
            found += share * (layout.terrain == MAP)
            worth += share * (
                _terrain_worth(view, race, layout.terrain, params) + race.pace * layout.shortcut
            )
        chip, found = race.new_chip, found * params.gamble * (race.new_chip > 0)
        worth += params.explore
    elif space > me.space or terrain != WOLF:
        worth += _terrain_worth(view, race, terrain, params)
        found = 1.0 if chip > 0 else 0.0

    # The chances of 0, 1, ... rivals ahead of us once all have moved.
    p0, p1, p2, p3, p4 = 1.0, 0.0, 0.0, 0.0, 0.0
    others, beaten, cushion, passed_by_all = race.settlements, 0.0, 0.0, 1.0
    for rival in race.rivals:
        behind = 0.0
        if space > rival.space or terrain == BEACH:
            behind = 0.5 + 0.5 * squash((space - rival.middle) * rival.sharpness)
            behind += (1.0 - behind) * params.rival_camp * (behind < 0.5)
        if rival.target == space:
            found -= rival.takes * rival.earlier
            others -= rival.takes * (1 - rival.earlier)
            behind += rival.aim * (rival.earlier - behind)
        else:
            behind += rival.aim * ((rival.target < space) - behind)
        ahead = 1.0 - behind
        p4 = p4 * behind + p3 * ahead
        p3 = p3 * behind + p2 * ahead
        p2 = p2 * behind + p1 * ahead
        p1 = p1 * behind + p0 * ahead
        p0 *= behind
        beaten += rival.threat * behind
        cushion += rival.threat * squash((space - rival.middle) * race.per_space * params.cushion_scale)
        passed_by_all *= ahead
    prize = p0 * race.prize[0] + p1 * race.prize[1] + p2 * race.prize[2] + p3 * race.prize[3]
    prize += p4 * race.prize[4]
    step = (view.settings.bonus[0] - view.settings.bonus[view.players - 2]) / (view.players - 2)
    prize += params.rivalry * step * (beaten - 0.5)

    swept = _sweep(view, race, space, params)
    worth += found * (params.chip * chip + params.chip_base + params.own_settlement * prize)
    worth += swept[0] * params.sweep + swept[1] * params.sweep_settlement * prize
    worth += prize * (params.settlement * others + params.rank + params.rank_early * race.young)
    worth += p0 * (params.first + params.first_early * race.young) + params.cushion * cushion
    if space >= view.space_count:
        worth += p0 * params.first_unlaid
    if terrain == BEACH:
        worth += _finish(view, race, found, params)
    else:
        _look_ahead(view, race, spot, passed_by_all, params)
        worth += spot.lure * params.near_chip + passed_by_all * _left_behind(view, race, space) * params.trail
    spot.worth = worth


@inline
def _sweep(view: View, race: Race, space: int, params: Any) -> tuple[float, float]:
    """The points and settlements expected from chips that we would be the last to pass."""
    me = view.seats[view.seat]
    if me.rank < view.players - 1:
        return 0.0, 0.0
    chips = count = 0.0
    for at in range(me.space + 1, min(space, view.space_count)):
        if view.spaces[at].chip:
            chance = 1.0
            for rival in race.rivals:
                if rival.space < at:
                    chance *= (1.0 - rival.aim) * (0.5 + 0.5 * squash((rival.middle - at) * rival.sharpness))
            chips += chance * view.spaces[at].chip
            count += chance
    return chips, count * view.settings.passed_chip_settles


@inline
def _left_behind(view: View, race: Race, space: int) -> float:
    """The points lying between a space and the leader, which the last pawn may hope to collect."""
    total = 0
    for at in range(space + 1, front(view)):
        total += view.spaces[at].chip
    return total


@inline
def _look_ahead(view: View, race: Race, spot: Spot, last: float, params: Any) -> None:
    target = next_chip(view, spot.space)
    if target < 0:
        return
    free = 1.0
    for rival in race.rivals:
        if rival.target == target:
            free *= (1.0 - rival.aim) * (1.0 - params.contest * (rival.middle > spot.space))
    spot.gap = target - spot.space
    if terrain_at(view, spot.space) == SWAMP:
        spot.gap *= view.settings.swamp_divisor
    near = 1.0 / (1.0 + params.lure_fade * spot.gap * race.per_space)
    spot.lure = free * near * (chip_at(view, target) + params.lure_base)


@inline
def _finish(view: View, race: Race, first: float, params: Any) -> float:
    """Ending the game is good only for whoever then wins it."""
    rules = view.settings
    margin = race.margin + rules.goal_chip + rules.bonus[0] - rules.bonus[1] + 0.5
    worth: float = params.finish + params.finish_margin * squash(0.5 * margin)
    return (1.0 - race.ending) * worth
