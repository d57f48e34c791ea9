"""The moves of a turn (S7). A move scores the best gain per move of the plans that begin with it."""

from __future__ import annotations

from ...chance import Rng
from ...kernel import assign, inline, kernel, lowest_bit, scratch
from ...structs import Records
from ..helpers import distance
from ..state import (
    ABOARD,
    CLIMB,
    DIVE,
    JUMP,
    LAND,
    NONE,
    NOWHERE,
    ON_LAND,
    PASS,
    ROW,
    SEA,
    SIDES,
    SWIM,
    SWIMMING,
    WALK,
    Boat,
    Option,
    View,
)
from .outlook import (
    NO_BOAT,
    Crew,
    Outlook,
    Weights,
    boarding_chance,
    boat_worth,
    calm_water_chance,
    change_crew,
    land_chance,
    muster,
    own_worth,
    swimmer_safety,
    wrecks,
)
from .ranking import Leader, consider, might_lead


@inline
def _waiting(view: View) -> int:
    groups = view.seats[view.seat].groups
    waiting: int = groups[ON_LAND] | groups[SWIMMING]
    return waiting


@inline
def _detour(view: View, boat: Boat) -> int:
    """Steps added to a boat that cannot be fetched."""
    return int(boat.aboard > 2 * boat.crew[view.seat])


@kernel
def find_boats(view: View, outlook: Outlook) -> None:
    """Note the nearest free seats for each explorer that waits for one."""
    first, waiting = view.seat * view.settings.own_explorers, _waiting(view)
    while waiting:
        own = lowest_bit(waiting)
        waiting &= waiting - 1
        at, nearest, best, spare = view.explorers[first + own].hex, NOWHERE, NO_BOAT, NO_BOAT
        for boat in view.boats:
            steps = distance(view, at, boat.hex) + _detour(view, boat)
            steps += NO_BOAT * (boat.aboard == view.settings.boat_seats)
            nearest = boat.hex if steps < best else nearest
            best, spare = min(best, steps), min(spare, max(best, steps))
        outlook.boat_hex[own], outlook.boat_steps[own], outlook.spare_steps[own] = nearest, best, spare


@kernel
def _steps_to_a_seat(view: View, at: int) -> int:
    best = NO_BOAT
    for boat in view.boats:
        full = boat.aboard == view.settings.boat_seats
        best = min(best, distance(view, at, boat.hex) + _detour(view, boat) + NO_BOAT * full)
    return best


@inline
def _steps_after_a_step(view: View, outlook: Outlook, own: int, origin: int, target: int) -> int:
    """`_steps_to_a_seat` from a neighbour of the explorer's hex. Mostly only one boat can be the nearest."""
    steps: int = outlook.boat_steps[own]
    if steps == NO_BOAT:
        return steps
    if outlook.spare_steps[own] <= steps + 1:
        return _steps_to_a_seat(view, target)
    return (
        steps + distance(view, target, outlook.boat_hex[own]) - distance(view, origin, outlook.boat_hex[own])
    )


@kernel
def swimmer_chance(view: View, weights: Weights, outlook: Outlook, at: int) -> float:
    calm = calm_water_chance(view, weights, outlook, at, _steps_to_a_seat(view, at))
    return calm * swimmer_safety(view, outlook, at)


@kernel
def next_stroke(view: View, weights: Weights, outlook: Outlook, at: int, crew: Crew) -> tuple[int, float]:
    """The best hex nearer an exit to row to, or `NOWHERE`, and the boat's worth there."""
    here, best, best_worth = view.hexes[at], NOWHERE, 0.0
    sides = here.sea_sides & ~here.boat_sides
    while sides:
        to = here.neighbours[lowest_bit(sides)]
        sides &= sides - 1
        if view.hexes[to].exit_distance < here.exit_distance and not wrecks(view.hexes[to]):
            worth = boat_worth(view, weights, outlook, to, crew)
            if best == NOWHERE or worth > best_worth:
                best, best_worth = to, worth
    return best, best_worth


@kernel
def voyage(
    view: View, weights: Weights, outlook: Outlook, at: int, boarded: Crew, plan: tuple[float, int]
) -> float:
    """The best gain per move from bringing a crew to a hex, then rowing on and landing for as long as pays.

    `plan` is what the first move gives up, and how many moves may follow it.
    """
    before, moves = plan
    best = boat_worth(view, weights, outlook, at, boarded) - before
    if moves == 0 or wrecks(view.hexes[at]):
        return best
    crew, effort = scratch(Crew), 1.0
    assign(crew, boarded)
    for _ in range(moves):
        if view.hexes[at].exit_distance == 0 and crew.count > 0:
            before -= crew.best
            change_crew(crew, crew.best, -1)
            worth = boat_worth(view, weights, outlook, at, crew)
        elif crew.count >= max(crew.most, 1):
            at, worth = next_stroke(view, weights, outlook, at, crew)
            if at == NOWHERE:
                break
        else:
            break
        effort += weights.effort
        best = max(best, (worth - before) / effort)
    return best


@kernel
def _clients(view: View, outlook: Outlook, boat: Boat) -> int:
    """A bit for each waiting explorer whose way to a seat one stroke of this boat could change."""
    first, clients = view.seat * view.settings.own_explorers, 0
    waiting = _waiting(view) * (boat.aboard < view.settings.boat_seats)
    while waiting:
        own = lowest_bit(waiting)
        waiting &= waiting - 1
        steps = distance(view, view.explorers[first + own].hex, boat.hex) + _detour(view, boat)
        clients |= int(steps <= outlook.boat_steps[own]) << own
    return clients


@inline
def _fetching(view: View, weights: Weights, outlook: Outlook, option: Option, clients: int) -> float:
    """What a stroke gains or loses for those who wait for the boat."""
    first, gain, loss = view.seat * view.settings.own_explorers, 0.0, 0.0
    detour = _detour(view, view.boats[option.piece])
    while clients:
        own = lowest_bit(clients)
        clients &= clients - 1
        explorer, before = view.explorers[first + own], outlook.boat_steps[own]
        after = min(distance(view, explorer.hex, option.target) + detour, outlook.spare_steps[own])
        if after != before:
            ashore = (explorer.place == ON_LAND) & view.settings.land_to_boat
            change = boarding_chance(view, weights, outlook, explorer.hex, max(after - ashore, 0))
            change -= boarding_chance(view, weights, outlook, explorer.hex, max(before - ashore, 0))
            change *= own_worth(view, weights, outlook, first + own)
            change *= 1.0 if explorer.place == ON_LAND else weights.lifeline
            gain = max(gain, change) + weights.queue * max(min(gain, change), 0.0)
            loss = min(loss, change)
    worth: float = weights.fetch * gain + weights.fill * loss
    return worth


@inline
def _crowd(view: View, at: int) -> int:
    """How many explorers are one move from boarding a boat in this hex."""
    here = view.hexes[at]
    crowd = here.swimmers
    for side in range(SIDES):
        crowd += view.hexes[here.neighbours[side]].standing
    return crowd


@inline
def _holding(view: View, weights: Weights, outlook: Outlook, explorer: int, crew: Crew) -> float:
    """What an explorer adds where it is now."""
    piece, worth = view.explorers[explorer], own_worth(view, weights, outlook, explorer)
    if piece.place == ABOARD:
        muster(view, weights, outlook, view.boats[view.hexes[piece.hex].boat], crew)
        with_it = boat_worth(view, weights, outlook, piece.hex, crew)
        change_crew(crew, worth, -1)
        return with_it - boat_worth(view, weights, outlook, piece.hex, crew)
    steps = outlook.boat_steps[explorer - view.seat * view.settings.own_explorers]
    if piece.place == ON_LAND:
        return worth * land_chance(view, weights, outlook, piece.hex, steps)
    return (
        worth
        * calm_water_chance(view, weights, outlook, piece.hex, steps)
        * swimmer_safety(view, outlook, piece.hex)
    )


@inline
def _boarding(
    view: View, weights: Weights, outlook: Outlook, option: Option, held: float, crew: Crew
) -> float:
    muster(view, weights, outlook, view.boats[view.hexes[option.target].boat], crew)
    before = held + boat_worth(view, weights, outlook, option.target, crew)
    change_crew(crew, own_worth(view, weights, outlook, option.piece), 1)
    gain = voyage(view, weights, outlook, option.target, crew, (before, view.moves_left - 1))
    if view.explorers[option.piece].place != ABOARD and not wrecks(view.hexes[option.target]):
        gain += outlook.mean * outlook.leisure * (weights.claim if crew.count == 1 else weights.seat)
    return gain


@kernel
def choose_move(view: View, options: Records[Option], weights: Weights, outlook: Outlook, rng: Rng) -> int:
    find_boats(view, outlook)
    leader, crew = scratch(Leader), scratch(Crew)
    first = view.seat * view.settings.own_explorers
    explorer = boat = NONE  # the piece of the last option: a piece's options come together
    held = worth = 0.0
    clients = crowd = 0
    for index in range(len(options)):
        option = options[index]
        action, target = option.action, option.target
        if action == PASS:
            score = 0.0
        elif action == ROW:
            if option.piece != boat:
                explorer, boat = NONE, option.piece
                muster(view, weights, outlook, view.boats[boat], crew)
                held = boat_worth(view, weights, outlook, option.origin, crew) if crew.count else 0.0
                clients = _clients(view, outlook, view.boats[boat])
                crowd = _crowd(view, option.origin) * (view.hexes[option.origin].free_seats > 0)
            score = _fetching(view, weights, outlook, option, clients)
            if crowd and (crew.count or not clients):
                score += weights.deny * outlook.mean * (crowd - _crowd(view, target))
            if crew.count:
                onward = view.hexes[target].exit_distance <= view.hexes[option.origin].exit_distance
                score += voyage(view, weights, outlook, target, crew, (held, (view.moves_left - 1) * onward))
        else:
            if option.piece != explorer:
                explorer, boat = option.piece, NONE
                worth = own_worth(view, weights, outlook, explorer)
                held = _holding(view, weights, outlook, explorer, crew)
            if action == LAND:
                score = worth - held + weights.bank * outlook.mean
            elif action == JUMP:
                score = worth * swimmer_chance(view, weights, outlook, target) - held
            elif action in (WALK, CLIMB, DIVE, SWIM):
                # Most of these cannot win even at their best, and are dropped before the costly part.
                ashore, nearest = (
                    view.hexes[target].terrain != SEA,
                    max(outlook.boat_steps[explorer - first] - 1, 0),
                )
                if not might_lead(
                    leader, worth * _calm_chance(view, weights, outlook, target, nearest) - held
                ):
                    continue
                steps = _steps_after_a_step(view, outlook, explorer - first, option.origin, target)
                safety = 1.0 if ashore else swimmer_safety(view, outlook, target)
                score = worth * safety * _calm_chance(view, weights, outlook, target, steps) - held
            else:
                score = _boarding(view, weights, outlook, option, held, crew)
        consider(leader, rng, index, score)
    return leader.choice


@inline
def _calm_chance(view: View, weights: Weights, outlook: Outlook, at: int, boat_steps: int) -> float:
    if view.hexes[at].terrain == SEA:
        return calm_water_chance(view, weights, outlook, at, boat_steps)
    return land_chance(view, weights, outlook, at, boat_steps)
