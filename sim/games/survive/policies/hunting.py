"""Turning the sea on others, and away from oneself: the creatures (S14) and the sinking (S12)."""

from __future__ import annotations

from typing import Final

from ....kernels.chance import Rng
from ....kernels.kernel import inline, kernel, lowest_bit, scratch
from ....kernels.lanes import Lanes, ascending, lanes, least, most, sum_of, where
from ....kernels.structs import Array, Float, Int, Int16, Records, Struct, UnclearedList
from ..helpers import back_chance, roll_chance
from ..limits import MAX_EXPLORERS, MAX_HEXES
from ..pieces import next_at
from ..state import (
    NEW_BOAT,
    NEW_SHARK,
    NEW_WHALE,
    NONE,
    ON_LAND,
    PASS,
    SERPENT,
    SHARK,
    SWIMMING,
    WHALE,
    WHIRLPOOL,
    Option,
    View,
)
from ..turns import turns_until
from .batches import NARROW, NarrowBatch, batches_for, enter, steps_to
from .outlook import (
    APART,
    Crew,
    Outlook,
    Weights,
    muster,
    own_worth,
    rowing_chance,
    stake,
    stroke_chance,
    swimmer_safety,
)
from .ranking import Leader, consider

_FAR: Final = 15  # steps beyond which a creature is no nearer or farther
_MOST_BATCHES: Final = batches_for(MAX_EXPLORERS, NARROW)


class _Prey(NarrowBatch):
    hexes = Array(Int16, NARROW)
    exit_distances = Array(Int16, NARROW)
    losses = Array(Float, NARROW)  # to oneself, if it is caught: negative for a rival's
    dreads = Array(Float, NARROW)  # the weight of a creature that is only near it


class Quarry(Struct):
    """All that one kind of creature could catch."""

    chance = Float()  # that the die shows the kind
    reach = Int()
    stalk = Float()  # the closeness beyond its reach, times the square of the steps
    block = Float()
    count = Int()
    batches = Int()
    prey = UnclearedList(_Prey, _MOST_BATCHES, length="batches")


class _Exposed(NarrowBatch):
    """Prey, and the creature that a tile might bring to hunt each."""

    ranges = Array(Int16, NARROW)
    chances = Array(Float, NARROW)
    losses = Array(Float, NARROW)


class _Afloat(Struct):
    batches = Int()
    prey = UnclearedList(_Exposed, _MOST_BATCHES, length="batches")


class _Target(Struct):
    hex = Int()
    pressure = Float()


class _Weighed(Struct):
    """The last creature's targets, in order. A tile offers every creature the same ones."""

    count = Int()
    targets = UnclearedList(_Target, MAX_HEXES, length="count")


@inline
def _rolls_before(view: View, seat: int) -> float:
    return (turns_until(view, seat) - 1) / (view.players - 1)


@inline
def _add_prey(view: View, weights: Weights, quarry: Quarry, at: int, loss: float, rolls: float) -> None:
    """`rolls` is the share of the other players who roll before its owner can move it."""
    index, here = quarry.count, view.hexes[at]
    quarry.count, quarry.batches = index + 1, index // NARROW + 1
    prey, lane = enter(quarry.prey, index, here.row + APART * here.inland, here.column)
    prey.hexes[lane], prey.exit_distances[lane], prey.losses[lane] = at, here.exit_distance, loss
    prey.dreads[lane] = weights.guard if loss > 0 else weights.menace + weights.timing * rolls


@kernel
def find_quarry(view: View, weights: Weights, outlook: Outlook, quarry: Quarry, kind: int) -> None:
    reach, chance = view.settings.range[kind], roll_chance(view, kind)
    quarry.reach, quarry.chance, quarry.stalk = reach, chance, chance * weights.stalk * reach * reach
    quarry.block = chance * (weights.block if kind == SERPENT else weights.ambush)
    crew = scratch(Crew)
    for boat in view.boats:
        if kind != SHARK and boat.aboard:
            muster(view, weights, outlook, boat, crew)
            here = view.hexes[boat.hex]
            hope, rolls = rowing_chance(view, weights, outlook, here.exit_distance), 0.0
            if kind == WHALE and not here.creatures[SHARK]:
                hope *= weights.capsize
            for seat in range(view.players):
                rolls += boat.crew[seat] * _rolls_before(view, seat)
            _add_prey(view, weights, quarry, boat.hex, (crew.own - crew.rivals) * hope, rolls / boat.aboard)
    for seat in range(view.players if kind != WHALE else 0):
        swimmers = view.seats[seat].groups[SWIMMING]
        while swimmers:
            placed = lowest_bit(swimmers)
            swimmers &= swimmers - 1
            at = view.explorers[seat * view.settings.own_explorers + placed].hex
            hope = stroke_chance(view, weights, outlook, view.hexes[at].exit_distance)
            hope = weights.bite * (hope + weights.straggler * outlook.leisure)
            loss = hope * stake(view, weights, outlook, seat, placed)
            _add_prey(view, weights, quarry, at, loss, _rolls_before(view, seat))


@kernel
def add_onlookers(view: View, weights: Weights, outlook: Outlook, quarry: Quarry) -> None:
    """One's own valuable explorers on land, who will need a clear way later."""
    on_land = view.seats[view.seat].groups[ON_LAND]
    while on_land:
        explorer = view.seat * view.settings.own_explorers + lowest_bit(on_land)
        on_land &= on_land - 1
        worth, at = own_worth(view, weights, outlook, explorer), view.explorers[explorer].hex
        if worth >= outlook.mean:
            hope = rowing_chance(view, weights, outlook, view.hexes[at].exit_distance)
            _add_prey(view, weights, quarry, at, weights.foresight * worth * hope, 1.0)


@inline
def _closeness(quarry: Quarry, steps: Lanes) -> Lanes:
    steps = most(least(steps, _FAR), 1)
    return where(steps <= quarry.reach, quarry.chance, quarry.stalk / (steps * steps))


@inline
def _feared_share(dread: Lanes, closeness: Lanes) -> Lanes:
    """A threat counts for less than a catch, however loaded the die."""
    return least(dread * closeness, 0.9)


@inline
def best_threat(quarry: Quarry) -> float:
    """The most that is gained by having the creature beside one prey."""
    threat = 0.0
    for index in range(quarry.count):
        prey, lane = quarry.prey[index // NARROW], index % NARROW
        threat = max(threat, -prey.losses[lane] * _feared_share(prey.dreads[lane], _closeness(quarry, 1)))
    return threat


@inline
def pressure(view: View, quarry: Quarry, at: int) -> float:
    """What is gained by having the creature in a hex."""
    here, gain = view.hexes[at], ascending(0, NARROW) * 0.0
    row = here.row + APART * here.inland
    for prey in quarry.prey:
        steps = steps_to(prey, row, here.column)
        in_the_way = here.exit_distance + steps <= lanes(prey.exit_distances)
        closeness = _closeness(quarry, steps) + where(in_the_way, quarry.block, 0.0)
        gain = gain - lanes(prey.losses) * where(
            steps == 0, 1.0, _feared_share(lanes(prey.dreads), closeness)
        )
    return sum_of(gain)


@inline
def _target_pressure(view: View, quarry: Quarry, weighed: _Weighed, place: int, at: int) -> float:
    is_new = place == weighed.count
    weighed.count += is_new
    target = weighed.targets[place]
    if is_new or target.hex != at:
        target.hex, target.pressure = at, pressure(view, quarry, at)
    return target.pressure


@kernel
def weigh_travels(
    view: View,
    options: Records[Option],
    weights: Weights,
    outlook: Outlook,
    leader: Leader,
    rng: Rng,
    kind: int,
) -> None:
    """Where a creature goes, by the die or by a tile."""
    quarry, weighed = scratch(Quarry), scratch(_Weighed)
    find_quarry(view, weights, outlook, quarry, kind)
    add_onlookers(view, weights, outlook, quarry)
    creature, before, place = NONE, 0.0, 0
    for index in range(len(options)):
        option = options[index]
        if option.action == PASS:
            consider(leader, rng, index, 0.0)
            continue
        if option.piece != creature:
            creature, before, place = option.piece, pressure(view, quarry, option.origin), 0
        consider(leader, rng, index, _target_pressure(view, quarry, weighed, place, option.target) - before)
        place += 1


@inline
def _standing(view: View, weights: Weights, outlook: Outlook, at: int) -> tuple[float, float]:
    """The worth of one's own explorers on a tile, and that of the rivals'."""
    own, rivals, explorer = 0.0, 0.0, -1
    for _ in range(view.hexes[at].standing):
        explorer = next_at(view, explorer + 1, ON_LAND, at)
        seat = view.explorers[explorer].owner
        worth = stake(view, weights, outlook, seat, explorer - seat * view.settings.own_explorers)
        own, rivals = own + max(worth, 0.0), rivals - min(worth, 0.0)
    return own, rivals


@kernel
def weigh_sinkings(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, leader: Leader, rng: Rng
) -> None:
    quarry, afloat = scratch(Quarry), scratch(_Afloat)
    find_quarry(view, weights, outlook, quarry, SERPENT)
    terrain = view.hexes[options[0].target].terrain
    shark, whale = back_chance(view, terrain, NEW_SHARK), back_chance(view, terrain, NEW_WHALE)
    whirlpool, boat = back_chance(view, terrain, WHIRLPOOL), back_chance(view, terrain, NEW_BOAT)
    harm = weights.ducking + shark + whirlpool - weights.salvage * boat
    afloat.batches = quarry.batches
    for index in range(quarry.count):
        prey = quarry.prey[index // NARROW]
        there = view.hexes[prey.hexes[index % NARROW]]
        exposed, lane = enter(afloat.prey, index, there.row, there.column)
        exposed.ranges[lane] = view.settings.range[WHALE if there.boat != NONE else SHARK]
        exposed.chances[lane] = weights.spawn * (whale if there.boat != NONE else shark)
        exposed.losses[lane] = prey.losses[lane]
    for index in range(len(options)):
        at = options[index].target
        here = view.hexes[at]
        own, rivals = _standing(view, weights, outlook, at)
        hope = weights.topple * outlook.leisure / (1 + weights.row * here.exit_distance)
        danger = 1 - swimmer_safety(view, weights, outlook, at) if here.standing else 0.0
        score = hope * (harm + weights.feed * danger) * (rivals - weights.thrift * own)
        lost = ascending(0, NARROW) * 0.0
        for exposed in afloat.prey:
            steps = steps_to(exposed, here.row, here.column)
            hunted = where(steps <= lanes(exposed.ranges), lanes(exposed.chances), 0.0)
            lost = lost + lanes(exposed.losses) * (where(steps == 1, whirlpool, 0.0) + hunted)
        consider(leader, rng, index, score - sum_of(lost))
