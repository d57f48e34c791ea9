"""What `expert` thinks it is worth to end a turn on a space, the hand aside."""

from __future__ import annotations

from typing import Any

from ....engine.features import squash
from ....kernels.kernel import inline, kernel
from ....kernels.structs import Bool, Float, Int, Struct
from ..helpers import UNLAID, crosses_river, terrain_at
from ..state import BEACH, MAP, SWAMP, VILLAGE, WOLF, View
from .race import Race, river_looms


class Spot(Struct):
    space = Int()
    worth = Float()
    found = Float()  # the chance of taking a chip here
    river = Float()  # the chance of crossing one on the way
    squeeze = Float()  # how much a river further on threatens a big hand
    village = Bool()
    swamp = Bool()


@kernel
def judge_spot(view: View, race: Race, spot: Spot, params: Any) -> None:
    """Fill in a spot whose space is set."""
    space, start = spot.space, view.seats[view.seat].space
    terrain = BEACH if space == race.beach else terrain_at(view, space)
    spot.village, spot.swamp = terrain == VILLAGE, terrain == SWAMP
    spot.squeeze = params.river_squeeze * river_looms(race, space, params)
    spot.worth = race.pace * (space - start)
    chip = 0.0
    if terrain == BEACH:
        chip, spot.found = view.settings.goal_chip, 1.0
        edge = squash(params.finish_scale * race.final_margin)
        verdict = params.finish + edge * (params.finish_won if edge > 0 else params.finish_lost)
        spot.worth += (1.0 - race.ending) * verdict
    elif terrain == UNLAID:
        chip = race.new_chip
        _guess_tile(view, race, spot, params)
    elif space > start or terrain != WOLF:
        spot.worth += _terrain_worth(race, terrain)
        if space < view.space_count and view.spaces[space].chip:
            chip, spot.found = view.spaces[space].chip, 1.0
    if crosses_river(view, space):
        spot.river = 1.0
    _judge_place(view, race, spot, params)
    spot.worth += spot.found * (params.chip * chip + params.chip_base)


@inline
def _terrain_worth(race: Race, terrain: int) -> float:
    harm = race.wolf * (terrain == WOLF) + race.swamp * (terrain == SWAMP)
    return race.village * (terrain == VILLAGE) - harm


@inline
def _guess_tile(view: View, race: Race, spot: Spot, params: Any) -> None:
    """Average over the tiles that may come next."""
    rules, step = view.settings, spot.space - view.space_count
    rivers = shortcuts = terrains = 0  # a byte of `terrains` counts each kind
    for index in range(race.tile_count):
        tile, place, crossed = rules.tiles[race.tiles[index]], step, 0
        if place >= tile.length:  # the tile after it is taken to be like it
            place, crossed = place % tile.length, tile.rivers
        layout = rules.layouts[tile.first + place]
        rivers += crossed + layout.rivers > 0
        shortcuts += layout.shortcut
        terrains += 1 << 8 * layout.terrain
    worth = race.pace * shortcuts + race.village * (terrains >> 8 * VILLAGE & 255)
    worth -= race.wolf * (terrains >> 8 * WOLF & 255) + race.swamp * (terrains >> 8 * SWAMP & 255)
    share = 1.0 / race.tile_count
    spot.worth += share * worth * params.guess + params.explore
    spot.river = share * rivers
    spot.found = share * (terrains >> 8 * MAP & 255) * params.gamble * (race.new_chip > 0)


@inline
def _judge_place(view: View, race: Race, spot: Spot, params: Any) -> None:
    """Add what the place in the race brings: bonus cards, and the chances of later chips."""
    space, others, beaten = spot.space, race.settlements, 0.0
    p0, p1, p2, p3, p4, last = 1.0, 0.0, 0.0, 0.0, 0.0, 1.0  # the chances of 0, 1, ... rivals ahead
    for rival in race.rivals:
        lead = space - rival.middle
        behind = 0.5 + 0.5 * squash(lead * rival.sharpness) if space > rival.space else 0.0
        if rival.target == space:  # the later arrival is bumped ahead
            spot.found -= rival.takes * rival.earlier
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
        last *= ahead
        beaten += rival.threat * behind
    prize = p0 * race.prize[0] + p1 * race.prize[1] + p2 * race.prize[2] + p3 * race.prize[3]
    prize += p4 * race.prize[4] + params.rivalry * race.step * (beaten - 0.5)
    settlements = race.place + params.settlement * others + params.own_settlement * spot.found
    worth = p0 * (params.first + params.first_unlaid * (space >= view.space_count))
    later = 0.0
    for chip in race.chips:
        if chip.space < space:
            worth += chip.swept * chip.gain * params.sweep
        elif chip.space > space:
            near = max(1.0 - (chip.space - space) * race.per_space * params.near_fade, 0.0)
            hope = last * params.trail + near * (params.near + params.near_first * p0)
            later += hope * chip.free * chip.gain
    for entrance in race.entrances:
        if entrance.space > space:
            near = max(1.0 - (entrance.space - space) * race.per_space * params.near_fade, 0.0)
            later += params.near_shortcut * near * race.pace * entrance.gain
    spot.worth += worth + prize * settlements + later * (1.0 - race.ending)
