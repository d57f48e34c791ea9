"""Turning the sea on others, and away from oneself: the creatures (S14) and the sinking (S12)."""

from __future__ import annotations

from typing import Final

from ....kernels.chance import Rng
from ....kernels.kernel import inline, kernel, lowest_bit, scratch
from ....kernels.structs import Array, Float, Int, Int16, Records, Struct, UnclearedList
from ..helpers import back_chance, distance, roll_chance, steps_across
from ..limits import MAX_EXPLORERS, MAX_HEXES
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


class Prey(Struct):
    hex = Int16()
    row = Int16()
    column = Int16()
    exit_distance = Int16()
    loss = Float()  # to oneself, if it is caught: negative for a rival's
    dread = Float()  # the weight of a creature that is only near it


class Quarry(Struct):
    """All that one kind of creature could catch."""

    block = Float()
    closeness = Array(Float, _FAR + 1)
    count = Int()
    prey = UnclearedList(Prey, MAX_EXPLORERS, length="count")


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
    quarry.count += 1
    prey, here = quarry.prey[quarry.count - 1], view.hexes[at]
    prey.hex, prey.row, prey.column, prey.loss = at, here.row + APART * here.inland, here.column, loss
    prey.exit_distance = here.exit_distance
    prey.dread = weights.guard if loss > 0 else weights.menace + weights.timing * rolls


@kernel
def find_quarry(view: View, weights: Weights, outlook: Outlook, quarry: Quarry, kind: int) -> None:
    reach, chance = view.settings.range[kind], roll_chance(view, kind)
    quarry.block = chance * (weights.block if kind == SERPENT else weights.ambush)
    for steps in range(_FAR + 1):
        beyond = reach / max(steps, 1)
        quarry.closeness[steps] = chance * (1.0 if steps <= reach else weights.stalk * beyond * beyond)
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
def feared_loss(prey: Prey, closeness: float) -> float:
    """A threat counts for less than a catch, however loaded the die."""
    return prey.loss * min(prey.dread * closeness, 0.9)


@kernel
def pressure(view: View, quarry: Quarry, at: int) -> float:
    """What is gained by having the creature in a hex."""
    here, gain = view.hexes[at], 0.0
    row = here.row + APART * here.inland
    for prey in quarry.prey:
        steps = steps_across(prey.row - row, prey.column - here.column)
        in_the_way = here.exit_distance + steps <= prey.exit_distance
        closeness = quarry.closeness[min(steps, _FAR)] + quarry.block * in_the_way
        gain -= prey.loss if steps == 0 else feared_loss(prey, closeness)
    return gain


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
    own = rivals = 0.0
    for seat in range(view.players if view.hexes[at].standing else 0):
        on_land = view.seats[seat].groups[ON_LAND]
        while on_land:
            placed = lowest_bit(on_land)
            on_land &= on_land - 1
            if view.explorers[seat * view.settings.own_explorers + placed].hex == at:
                worth = stake(view, weights, outlook, seat, placed)
                own, rivals = own + max(worth, 0.0), rivals - min(worth, 0.0)
    return own, rivals


@kernel
def weigh_sinkings(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, leader: Leader, rng: Rng
) -> None:
    afloat = scratch(Quarry)
    find_quarry(view, weights, outlook, afloat, SERPENT)
    terrain = view.hexes[options[0].target].terrain
    shark, whale = back_chance(view, terrain, NEW_SHARK), back_chance(view, terrain, NEW_WHALE)
    whirlpool, boat = back_chance(view, terrain, WHIRLPOOL), back_chance(view, terrain, NEW_BOAT)
    harm = weights.ducking + shark + whirlpool - weights.salvage * boat
    for index in range(len(options)):
        at = options[index].target
        here = view.hexes[at]
        own, rivals = _standing(view, weights, outlook, at)
        hope = weights.topple * outlook.leisure / (1 + weights.row * here.exit_distance)
        danger = 1 - swimmer_safety(view, weights, outlook, at) if here.standing else 0.0
        score = hope * (harm + weights.feed * danger) * (rivals - weights.thrift * own)
        for prey in afloat.prey:
            steps = distance(view, prey.hex, at)
            kind = WHALE if view.hexes[prey.hex].boat != NONE else SHARK
            spawn = (whale if kind == WHALE else shark) * (steps <= view.settings.range[kind])
            score -= prey.loss * (whirlpool * (steps == 1) + weights.spawn * spawn)
        consider(leader, rng, index, score)
