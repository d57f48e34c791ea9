"""How a position looks to a player: what each explorer is worth, and its chance of getting out.

Every choice is scored as the change in value times chance, summed over one's own explorers, less a share of
the same sum for the rivals'. The chances are estimates, shaped by the weights that `weights.py` describes.
"""

from __future__ import annotations

from typing import Any, Final

from ....kernels.chance import Rng, random_bits
from ....kernels.kernel import inline, kernel, lowest_bit
from ....kernels.lanes import Lanes, ascending, lanes, least, most, store, union_of, where
from ....kernels.structs import Array, Float, Int, Int16, Struct, UnclearedList
from ..helpers import expected_value, roll_chance, sinkings_to_come, unseen_backs
from ..limits import MAX_HEXES, MAX_OWN_EXPLORERS, MAX_PLAYERS, MAX_SERPENTS, MAX_SETUP_BOATS, MAX_TILES
from ..options import in_hand, lowest_terrain
from ..pieces import holds, next_at
from ..state import (
    ABOARD,
    CREATURE,
    HAS_SERPENT,
    HAS_WHALE,
    MOUNTAIN,
    MOVE_SERPENT,
    REPEL_SHARK,
    REPEL_WHALE,
    SAFE,
    SERPENT,
    SHARK,
    SINK,
    UNKNOWN,
    WHALE,
    WHIRLPOOL,
    Boat,
    Hex,
    View,
)
from ..turns import turns_until
from .batches import WIDE, WideBatch, batches_for, enter, steps_to

Weights = Any  # a struct with a field for each weight, whose layout is made at run time

NO_BOAT: Final = 10_000  # steps, when there is no boat to go to
_OUT_OF_REACH: Final = 4  # rolls of the die
_BITS: Final = _OUT_OF_REACH + 1
_NO_CREATURES: Final = sum(1 << (kind * _BITS + _OUT_OF_REACH) for kind in (SERPENT, SHARK, WHALE))
APART: Final = 2 * MAX_HEXES  # rows that are put between the inland seas and the open sea
_NEAR: Final = 12
_LAST_HOPE: Final = 0.02  # keeps an order among plans that will all come too late


class _Prowlers(WideBatch):
    ranges = Array(Int16, WIDE)
    bits = Array(Int16, WIDE)  # the first of its kind's in `threats_at`


class _Seats(WideBatch):
    """Boats that one might board."""

    nearness = Array(Int16, WIDE)  # `NO_BOAT`, less any detour


class _Waiting(WideBatch):
    """One's own explorers, with the steps to the nearest seat and to the next."""

    boat_steps = Array(Int16, WIDE)
    spare_steps = Array(Int16, WIDE)


class Outlook(Struct):
    """What is worked out once for a decision."""

    mean = Float()  # of one seat's values
    forgotten = Float()  # the mean of one's own forgotten values
    rivalry = Array(Float, MAX_PLAYERS)  # what a point of each seat's is worth to deny
    order_step = Float()
    focus = Float()
    lean = Float()  # a speck, of random sign, that settles ties met while looking ahead
    deadline = Float()  # in sinkings: the chance that the game goes on falls in a line, to 0 here
    fade = Float()
    wait = Int()  # the sinkings until one's next turn
    sinkings_a_move = Float()
    leisure = Float()  # from 0, with no time left, towards 1
    lowest = Int()  # the terrain that sinks next
    whirl = Float()  # the risk from each tile of it beside a hex
    slip = Array(Float, MOUNTAIN + 1)  # the chance lost by standing on each terrain
    risk = Array(Float, 3, _BITS)  # of an attack before the next turn, by kind and rolls needed
    rowing = Array(Float, _NEAR)  # `rowing_chance` and `stroke_chance` of the first few steps
    stroke = Array(Float, _NEAR)
    prowler_batches = Int()
    prowlers = UnclearedList(_Prowlers, batches_for(MAX_SERPENTS + MAX_TILES, WIDE), length="prowler_batches")
    seat_count = Int()
    seat_batches = Int()
    seats = UnclearedList(_Seats, batches_for(MAX_SETUP_BOATS + MAX_TILES, WIDE), length="seat_batches")
    own_batches = Int()
    own = UnclearedList(_Waiting, batches_for(MAX_OWN_EXPLORERS, WIDE), length="own_batches")


class Crew(Struct):
    """Who is in a boat, or would be."""

    own = Float()  # one's own explorers' worth
    best = Float()  # and that of the best of them
    count = Int()
    rivals = Float()  # the worth of denying the others
    most = Int()  # the most that one rival has aboard
    colours = Int()  # how many rivals are aboard


@inline
def _in_means(view: View, weights: Weights, outlook: Outlook, seat: int, placed: int) -> float:
    """An explorer's value as all can judge it. If it is hidden, those placed early tend to be valuable."""
    worth: float = 1 + weights.order - outlook.order_step * placed
    if view.settings.open_values:
        worth = view.value[seat * view.settings.own_explorers + placed] / outlook.mean
    return worth


@kernel
def _appraise(view: View, weights: Weights, outlook: Outlook) -> None:
    """Work out what explorers are worth."""
    own = view.settings.own_explorers
    for explorer in range(view.seat * own, (view.seat + 1) * own):
        if view.value[explorer] == UNKNOWN and outlook.forgotten == 0:
            outlook.forgotten = expected_value(view, explorer)
    outlook.mean = max(view.settings.value_total, 1) / own
    outlook.order_step = 2 * weights.order / own
    rivals, scores = view.players - 1, 0.0
    for seat in range(view.players):
        score, safe = view.settings.handicap[seat] / outlook.mean, view.seats[seat].groups[SAFE]
        while safe:
            score += _in_means(view, weights, outlook, seat, lowest_bit(safe))
            safe &= safe - 1
        outlook.rivalry[seat] = score
        scores += score * (seat != view.seat)
    spite = outlook.mean * (weights.spite + (weights.duel - weights.spite) * (3 / rivals - 1) / 2)
    if view.decision in (CREATURE, SINK) or view.tile >= MOVE_SERPENT:
        spite *= weights.malice
    for seat in range(view.players):
        lead = outlook.rivalry[seat] - scores / rivals
        outlook.rivalry[seat] = max(spite, 0.0) * min(max(1 + weights.envy * lead, 0.2), 3.0)


@kernel
def survey(view: View, weights: Weights, outlook: Outlook, rng: Rng) -> None:
    """Work out what explorers are worth, how much time is left, and what threatens them."""
    _appraise(view, weights, outlook)
    outlook.lean = 1e-12 if random_bits(rng) < 0 else -1e-12
    rules = view.settings
    sure, more = sinkings_to_come(view)
    earlier = (view.players - 1) / 2 if rules.snake else float(view.seat)  # seats, in the last round
    outlook.deadline = sure + 2 * more + earlier * rules.finish_round * (not view.ending)
    outlook.wait = turns_until(view, view.mover)
    outlook.fade = 1 / (2 * more + 1)
    outlook.sinkings_a_move = view.players / max(rules.moves, 1)
    turns = (sure + more) / view.players
    outlook.leisure = turns / (turns + weights.haste)
    outlook.focus = weights.focus * outlook.leisure
    lowest = outlook.lowest = lowest_terrain(view)
    sinking = min(view.players / max(view.tiles_left[lowest], 1), 1.0)
    whirlpools = unseen_backs(view, lowest, WHIRLPOOL) / max(view.tiles_left[lowest], 1)
    outlook.whirl = min(weights.whirl * whirlpools * sinking, 0.9)
    outlook.slip[min(lowest + 1, MOUNTAIN)] = weights.subside * weights.footing * sinking
    outlook.slip[lowest] = min(weights.footing * (1 + sinking) / 2 + weights.undertow * whirlpools, 0.95)
    _weigh_risk(view, weights, outlook, SERPENT, weights.serpent)
    _weigh_risk(view, weights, outlook, SHARK, weights.shark * _exposure(view, weights, REPEL_SHARK))
    _weigh_risk(view, weights, outlook, WHALE, weights.whale * _exposure(view, weights, REPEL_WHALE))
    outlook.risk[SERPENT, 3] = weights.lurk * outlook.risk[SERPENT, 2]
    store(outlook.rowing, 0, _rowing_chance(view, weights, outlook, ascending(0, _NEAR) * 1.0))
    store(outlook.stroke, 0, _stroke_chance(view, weights, outlook, ascending(0, _NEAR) * 1.0))
    outlook.prowler_batches = batches_for(len(view.creatures), WIDE)
    for index, creature in enumerate(view.creatures):
        here, kind = view.hexes[creature.hex], creature.kind
        batch, lane = enter(outlook.prowlers, index, here.row + APART * here.inland, here.column)
        batch.ranges[lane], batch.bits[lane] = rules.range[kind], 1 << kind * _BITS


@inline
def _exposure(view: View, weights: Weights, repel: int) -> float:
    return 1 - weights.shield if in_hand(view, repel) else 1.0


@inline
def _weigh_risk(view: View, weights: Weights, outlook: Outlook, kind: int, fear: float) -> None:
    chance, never, once = roll_chance(view, kind), 1.0, 0.0
    for _ in range(outlook.wait - 1):
        never, once = never * (1 - chance), once * (1 - chance) + never * chance
    outlook.risk[kind, 0] = 1.0
    outlook.risk[kind, 1] = min(fear * (1 - never), 0.95)
    outlook.risk[kind, 2] = min(fear * (weights.relay * (1 - never - once) + weights.drift * chance), 0.9)


@inline
def own_worth(view: View, weights: Weights, outlook: Outlook, explorer: int) -> float:
    value = view.value[explorer]
    worth: float = outlook.forgotten if value == UNKNOWN else value
    worth += (worth - outlook.mean) * outlook.focus
    return max(worth, 0.01)


@inline
def stake(view: View, weights: Weights, outlook: Outlook, seat: int, placed: int) -> float:
    """What the escape of a seat's explorer gains; a rival's is a loss."""
    if seat == view.seat:
        return own_worth(view, weights, outlook, seat * view.settings.own_explorers + placed)
    worth: float = outlook.rivalry[seat] * _in_means(view, weights, outlook, seat, placed)
    return -worth


@kernel
def muster(view: View, weights: Weights, outlook: Outlook, boat: Boat, crew: Crew) -> None:
    """Fill in who is aboard a boat."""
    crew.own = crew.best = crew.rivals = 0.0
    crew.count, crew.most, crew.colours = boat.crew[view.seat], 0, 0
    explorer, counted = -1, view.seat
    for _ in range(boat.aboard):
        explorer = next_at(view, explorer + 1, ABOARD, boat.hex)
        seat = view.explorers[explorer].owner
        worth = stake(view, weights, outlook, seat, explorer - seat * view.settings.own_explorers)
        crew.own, crew.rivals = crew.own + max(worth, 0.0), crew.rivals - min(worth, 0.0)
        crew.best, is_rival = max(crew.best, worth), seat != view.seat
        crew.most, crew.colours = (
            max(crew.most, boat.crew[seat] * is_rival),
            crew.colours + (is_rival & (seat != counted)),
        )
        counted = seat


@inline
def change_crew(crew: Crew, worth: float, count: int) -> None:
    """One of one's own explorers comes aboard (`count` is 1) or leaves (-1)."""
    crew.own, crew.count = crew.own + count * worth, crew.count + count
    if count > 0:
        crew.best = max(crew.best, worth)
    elif worth >= crew.best:
        crew.best = crew.own / max(crew.count, 1)


@inline
def threats_at(view: View, outlook: Outlook, at: int) -> int:
    """For each kind of creature, a bit for each number of rolls in which one could get to the hex."""
    here, found = view.hexes[at], _NO_CREATURES
    row = here.row + APART * here.inland
    for batch in outlook.prowlers:
        steps, reach, bits = steps_to(batch, row, here.column), lanes(batch.ranges), lanes(batch.bits)
        bits = bits + where(steps > 0, bits, 0)
        bits = bits + where(steps > reach, bits, 0)
        bits = bits + where(steps > 2 * reach, bits, 0)
        found |= union_of(bits + where(steps > 3 * reach, bits, 0))
    return found


@inline
def rolls_needed(threats: int, kind: int) -> int:
    return lowest_bit(threats >> (kind * _BITS))


@inline
def _risk(outlook: Outlook, threats: int, kind: int) -> float:
    risk: float = outlook.risk[kind, rolls_needed(threats, kind)]
    return risk


@inline
def _in_time(outlook: Outlook, sinkings: Lanes) -> Lanes:
    """The chance that the game outlasts so many sinkings."""
    return least(most((outlook.deadline - sinkings) * outlook.fade, _LAST_HOPE), 1.0)


@inline
def _rowing_chance(view: View, weights: Weights, outlook: Outlook, steps: Lanes) -> Lanes:
    sinkings = most((steps + weights.margin) * outlook.sinkings_a_move, outlook.wait)
    slowed = 1 + (weights.row + weights.bend * steps) * steps
    return weights.afloat * _in_time(outlook, sinkings) / slowed


@inline
def _stroke_chance(view: View, weights: Weights, outlook: Outlook, steps: Lanes) -> Lanes:
    slowed = 1 + weights.stroke * steps
    return weights.swim * _in_time(outlook, steps * view.players + outlook.wait) / (slowed * slowed)


@inline
def rowing_chance(view: View, weights: Weights, outlook: Outlook, steps: int) -> float:
    """Of getting out from a boat so far from an exit, creatures aside."""
    chance: float = outlook.rowing[steps] if steps < _NEAR else _rowing_chance(view, weights, outlook, steps)
    return chance


@inline
def stroke_chance(view: View, weights: Weights, outlook: Outlook, steps: int) -> float:
    """Of getting out by swimming alone, at a hex a turn, creatures aside."""
    chance: float = outlook.stroke[steps] if steps < _NEAR else _stroke_chance(view, weights, outlook, steps)
    return chance


@inline
def boarding_chance(view: View, weights: Weights, outlook: Outlook, away: int, steps: Lanes) -> Lanes:
    """Of getting out from `away` hexes off an exit, by a boat that is `steps` moves from being boarded."""
    sinkings = (away + steps + weights.margin) * outlook.sinkings_a_move
    slowed = (1 + weights.row * away) * (1 + weights.walk * steps)
    return weights.berth * outlook.leisure * _in_time(outlook, sinkings) / slowed


@inline
def land_chance(view: View, weights: Weights, outlook: Outlook, at: int, boat_steps: int) -> float:
    here = view.hexes[at]
    alone = weights.ashore * stroke_chance(view, weights, outlook, here.exit_distance)
    by_boat = boarding_chance(
        view, weights, outlook, here.exit_distance, max(boat_steps - view.settings.land_to_boat, 0)
    )
    exposed = 1.0 if here.sea_sides else 1 - weights.shelter
    chance: float = (1 - outlook.slip[here.terrain] * exposed) * (alone + (1 - alone) * by_boat)
    return chance


@inline
def calm_water_chance(view: View, weights: Weights, outlook: Outlook, at: int, boat_steps: int) -> float:
    """A swimmer's chance if there were no creatures."""
    here = view.hexes[at]
    alone = stroke_chance(view, weights, outlook, here.exit_distance + here.inland)
    by_boat = boarding_chance(view, weights, outlook, here.exit_distance, boat_steps)
    chance: float = alone + (1 - alone) * weights.pickup * by_boat
    return chance


@inline
def _clear_of_whirlpools(view: View, outlook: Outlook, here: Hex) -> float:
    spared, sides = 1.0, here.land_sides * (outlook.whirl > 0)
    while sides:
        beside = view.hexes[here.neighbours[lowest_bit(sides)]]
        spared *= 1 - outlook.whirl * (beside.terrain == outlook.lowest)
        sides &= sides - 1
    return spared


@inline
def strokes_out(view: View, at: int) -> int:
    """A bit for each side of a hex with free sea that is nearer an exit."""
    here = view.hexes[at]
    sides: int = here.sea_sides & ~here.boat_sides & view.settings.nearer_sides[at]
    return sides


@inline
def _is_blocked(view: View, at: int) -> bool:
    """Whether land, boats and creatures bar every stroke towards an exit."""
    here, sides = view.hexes[at], strokes_out(view, at)
    while sides:
        if not wrecks(view, here.neighbours[lowest_bit(sides)]):
            return False
        sides &= sides - 1
    return here.exit_distance > 0


@inline
def swimmer_safety(view: View, weights: Weights, outlook: Outlook, at: int) -> float:
    threats = threats_at(view, outlook, at)
    spared = (1 - _risk(outlook, threats, SERPENT)) * (1 - _risk(outlook, threats, SHARK))
    return spared * _clear_of_whirlpools(view, outlook, view.hexes[at])


@inline
def wrecks(view: View, at: int) -> bool:
    """Whether an occupied boat that came here would be lost."""
    return holds(view, at, HAS_SERPENT | HAS_WHALE)


@inline
def _crew_stake(weights: Weights, here: Hex, crew: Crew) -> float:
    """What the boat's arrival would gain, allowing for who steers it."""
    lead = crew.count - crew.most
    lack = 0.0 if lead > 0 else weights.tied if lead == 0 else weights.outvoted
    worth: float = crew.own * (1 - lack * (here.exit_distance > 0)) - crew.rivals
    return worth


@kernel
def boat_worth(view: View, weights: Weights, outlook: Outlook, at: int, crew: Crew) -> float:
    """What a boat with this crew is worth if the turn ends with it in this hex."""
    here = view.hexes[at]
    if wrecks(view, at):
        calm = calm_water_chance(view, weights, outlook, at, NO_BOAT)
        return (crew.own - crew.rivals) * calm * swimmer_safety(view, weights, outlook, at)
    threats = threats_at(view, outlook, at)
    hostile = 1 - weights.company * crew.colours / (view.players - 1)
    stranded = (here.exit_distance + 0.5) / (here.exit_distance + 2)
    spared = max(1 - hostile * _risk(outlook, threats, SERPENT), 0.0)
    spared *= max(1 - hostile * stranded * _risk(outlook, threats, WHALE), 0.0)
    spared *= _clear_of_whirlpools(view, outlook, here) * (1 - weights.blocked * _is_blocked(view, at))
    chance = rowing_chance(view, weights, outlook, here.exit_distance + 2 * here.inland)
    worth: float = spared * chance * _crew_stake(weights, here, crew)
    return worth
