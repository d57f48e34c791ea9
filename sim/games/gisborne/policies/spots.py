"""What `expert` thinks it is worth to end a turn on a space, the hand aside."""

from __future__ import annotations

from typing import Any, Final

from ....engine.features import squash
from ....kernels.kernel import clear, inline, struct_at
from ....kernels.lanes import lanes, most, store, where
from ....kernels.structs import Array, Float, Int, Int8, Records, Struct, UnclearedList
from ..helpers import UNLAID, crosses_river, landing, terrain_at
from ..state import BEACH, MAP, SWAMP, VILLAGE, WOLF, Option, View
from .hand import AT_ONCE
from .race import Race, final_margin, river_looms
from .unlaid import Guess, Unlaid, guess_space, tiles_with

MOST_PLAYS: Final = 4 * AT_ONCE  # whose spots are judged together
_FAR: Final = 31  # many plays go the same distance, so the spots of those shorter than this are judged once


class Spots(Struct):
    """A few spaces."""

    space = Array(Float, AT_ONCE)
    terrain = Array(Float, AT_ONCE)
    worth = Array(Float, AT_ONCE)
    chip = Array(Float, AT_ONCE)  # its value
    found = Array(Float, AT_ONCE)  # the chance of a chip here
    river = Array(Float, AT_ONCE)  # the chance of crossing one on the way
    squeeze = Array(Float, AT_ONCE)  # how much a river further on threatens a big hand


class Landings(Struct):
    """Where some plays end."""

    batches = Int()
    spots = UnclearedList(Spots, MOST_PLAYS // AT_ONCE, length="batches")
    by_distance = Array(Int8, _FAR + 1)  # a spot's number, from 1
    first_play = Array(Int8, MOST_PLAYS + 1)  # to each spot
    of_play = Array(Int8, MOST_PLAYS)


@inline
def _read_spot(
    view: View, unlaid: Unlaid, race: Race, spots: Spots, lane: int, space: int, params: Any
) -> None:
    """What is there. `_judge_spots` does the rest."""
    start = view.seats[view.seat].space
    terrain = BEACH if space == race.beach else terrain_at(view, space)
    worth, chip, found, river = race.pace * (space - start), 0.0, 0.0, 0.0
    if terrain == BEACH:
        chip, found = view.settings.goal_chip, 1.0
        edge = squash(params.finish_scale * final_margin(view, race, params))
        verdict = params.finish + edge * (params.finish_won if edge > 0 else params.finish_lost)
        worth += (1.0 - race.ending) * verdict
    elif terrain == UNLAID:
        guess, share = guess_space(view, unlaid, space), 1.0 / unlaid.tile_count
        worth += share * _guessed_worth(race, guess) * params.guess + params.explore
        chip, river = unlaid.new_chip, share * guess.rivers
        found = share * tiles_with(guess, MAP) * params.gamble * (chip > 0)
    elif (space > start) | (terrain != WOLF):
        worth += _terrain_worth(race, terrain)
        chip = view.spaces[space].chip if space < view.space_count else 0
        found = chip != 0
    spots.space[lane], spots.terrain[lane], spots.worth[lane] = space, terrain, worth
    spots.chip[lane], spots.found[lane], spots.river[lane] = (
        chip,
        found,
        where(crosses_river(view, space), 1.0, river),
    )


@inline
def _terrain_worth(race: Race, terrain: int) -> float:
    harm = race.wolf * (terrain == WOLF) + race.swamp * (terrain == SWAMP)
    return race.village * (terrain == VILLAGE) - harm


@inline
def _guessed_worth(race: Race, guess: Guess) -> float:
    worth = race.pace * guess.shortcuts + race.village * tiles_with(guess, VILLAGE)
    return worth - (race.wolf * tiles_with(guess, WOLF) + race.swamp * tiles_with(guess, SWAMP))


@inline
def _judge_spots(view: View, race: Race, spots: Spots, params: Any) -> None:
    """Add what the place in the race brings: bonus cards, and the chances of later chips."""
    space, found = lanes(spots.space), lanes(spots.found)
    p1 = p2 = p3 = p4 = beaten = later = space * 0.0
    p0 = last = p1 + 1.0  # the chances of 0, 1, ... rivals ahead
    others = p1 + race.settlements
    for rival in race.rivals:
        behind = where(space > rival.space, 0.5 + 0.5 * squash((space - rival.middle) * rival.sharpness), 0.0)
        contested = space == rival.target  # the later arrival is bumped ahead
        found = found - where(contested, rival.takes * rival.earlier, 0.0)
        others = others - where(contested, rival.takes * (1 - rival.earlier), 0.0)
        behind = behind + rival.aim * (
            where(contested, rival.earlier, where(space > rival.target, 1.0, 0.0)) - behind
        )
        ahead = 1.0 - behind
        p4 = p4 * behind + p3 * ahead
        p3 = p3 * behind + p2 * ahead
        p2 = p2 * behind + p1 * ahead
        p1 = p1 * behind + p0 * ahead
        p0, last, beaten = p0 * behind, last * ahead, beaten + rival.threat * behind
    prize = p0 * race.prize[0] + p1 * race.prize[1] + p2 * race.prize[2] + p3 * race.prize[3]
    prize = prize + (p4 * race.prize[4] + params.rivalry * race.step * (beaten - 0.5))
    settlements = race.place + params.settlement * others + params.own_settlement * found
    worth = p0 * (params.first + where(space >= view.space_count, params.first_unlaid, 0.0))
    for chip in race.chips:
        worth = worth + where(space > chip.space, chip.swept * chip.gain * params.sweep, 0.0)
        near = most(1.0 - (chip.space - space) * race.per_space * params.near_fade, 0.0)
        hope = last * params.trail + near * (params.near + params.near_first * p0)
        later = later + where(space < chip.space, hope * chip.free * chip.gain, 0.0)
    for entrance in race.entrances:
        near = most(1.0 - (entrance.space - space) * race.per_space * params.near_fade, 0.0)
        later = later + where(
            space < entrance.space, params.near_shortcut * near * race.pace * entrance.gain, 0.0
        )
    worth = lanes(spots.worth) + (worth + prize * settlements + later * (1.0 - race.ending))
    store(spots.worth, 0, worth + found * (params.chip * lanes(spots.chip) + params.chip_base))
    store(spots.squeeze, 0, params.river_squeeze * river_looms(race, space, params))


@inline
def judge_landings(view: View, race: Race, plays: Records[Option], landings: Landings, params: Any) -> None:
    unlaid, count = struct_at(params.workspace, Unlaid), 0
    for index, play in enumerate(plays):
        distance = min(play.distance, _FAR)
        known = landings.by_distance[distance] * (distance < _FAR)
        landings.first_play[count], count = index, count + (known == 0)
        number = landings.by_distance[distance] = where(known == 0, count, known)
        landings.of_play[index] = number - 1
    landings.batches = (count + AT_ONCE - 1) // AT_ONCE
    for number, spots in enumerate(landings.spots):
        clear(spots)
        for lane in range(min(count - number * AT_ONCE, AT_ONCE)):
            space = min(landing(view, plays[landings.first_play[number * AT_ONCE + lane]]), race.beach)
            _read_spot(view, unlaid, race, spots, lane, space, params)
    for spots in landings.spots:
        _judge_spots(view, race, spots, params)
