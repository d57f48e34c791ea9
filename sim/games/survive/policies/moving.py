"""The moves of a turn (S7). A move scores the best gain per move of the plans that begin with it."""

from __future__ import annotations

from ....kernels.chance import Rng
from ....kernels.kernel import assign, inline, kernel, lowest_bit, scratch
from ....kernels.lanes import ascending, bits_of, lanes, least, least_of, most, store, where
from ....kernels.structs import Array, Float, Records, Struct
from ..helpers import distance, steps_across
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
from .batches import WIDE, batches_for, enter, steps_to
from .habits import NO_PLAN, habit, would_board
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
    stroke_chance,
    strokes_out,
    swimmer_safety,
    wrecks,
)
from .ranking import HOPELESS, Leader, bar_to_pass, consider


@inline
def _waiting(view: View) -> int:
    groups = view.seats[view.seat].groups
    waiting: int = groups[ON_LAND] | groups[SWIMMING]
    return waiting


@kernel
def find_seats(view: View, weights: Weights, outlook: Outlook) -> None:
    """Note the boats that one might board."""
    outlook.seat_batches, count = batches_for(len(view.boats), WIDE), 0
    for boat in view.boats:
        if would_board(view, weights, boat):
            batch, lane = enter(outlook.seats, count, view.hexes[boat.hex].row, view.hexes[boat.hex].column)
            batch.nearness[lane], count = NO_BOAT - _detour(view, boat), count + 1
    outlook.seat_count, outlook.seat_batches = count, batches_for(count, WIDE)


@inline
def _detour(view: View, boat: Boat) -> int:
    """Steps added to a boat that cannot be fetched."""
    return int(boat.aboard > 2 * boat.crew[view.seat])


@kernel
def _find_boats(view: View, outlook: Outlook) -> None:
    """Note the nearest free seats for each explorer that waits for one."""
    own = view.settings.own_explorers
    outlook.own_batches = batches_for(own, WIDE)
    for placed in range(own):
        here = view.hexes[view.explorers[view.seat * own + placed].hex]
        enter(outlook.own, placed, here.row, here.column)
    for batch in outlook.own:
        best = spare = lanes(batch.boat_steps) * 0 + NO_BOAT
        for seat in range(outlook.seat_count):
            seats, lane = outlook.seats[seat // WIDE], seat % WIDE
            steps = steps_to(batch, seats.rows[lane], seats.columns[lane]) + (NO_BOAT - seats.nearness[lane])
            best, spare = least(best, steps), least(spare, most(best, steps))
        store(batch.boat_steps, 0, best)
        store(batch.spare_steps, 0, spare)


@inline
def _boat_steps(view: View, outlook: Outlook, explorer: int) -> int:
    placed = explorer - view.seat * view.settings.own_explorers
    steps: int = outlook.own[placed // WIDE].boat_steps[placed % WIDE]
    return steps


@inline
def steps_to_a_seat(view: View, outlook: Outlook, at: int) -> int:
    here, best = view.hexes[at], NO_BOAT
    for batch in outlook.seats:
        best = min(best, least_of(steps_to(batch, here.row, here.column) + (NO_BOAT - lanes(batch.nearness))))
    return best


@kernel
def swimmer_chance(view: View, weights: Weights, outlook: Outlook, at: int) -> float:
    calm = calm_water_chance(view, weights, outlook, at, steps_to_a_seat(view, outlook, at))
    return calm * swimmer_safety(view, weights, outlook, at)


@kernel
def next_stroke(view: View, weights: Weights, outlook: Outlook, at: int, crew: Crew) -> tuple[int, float]:
    """The best hex nearer an exit to row to, or `NOWHERE`, and the boat's worth there."""
    here, best, best_worth = view.hexes[at], NOWHERE, 0.0
    sides = strokes_out(view, at)
    while sides:
        to = here.neighbours[lowest_bit(sides)]
        sides &= sides - 1
        if not wrecks(view, to):
            worth = boat_worth(view, weights, outlook, to, crew)
            if best == NOWHERE or worth + outlook.lean > best_worth:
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
    if moves == 0 or wrecks(view, at):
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


@inline
def _clients(view: View, weights: Weights, outlook: Outlook, boat: Boat) -> int:
    """A bit for each waiting explorer whose way to a seat one stroke of this boat could change."""
    here, clients = view.hexes[boat.hex], 0
    for number, batch in enumerate(outlook.own):
        steps = steps_to(batch, here.row, here.column) + _detour(view, boat)
        clients |= bits_of(steps <= lanes(batch.boat_steps)) << number * WIDE
    return clients & _waiting(view) * would_board(view, weights, boat)


class _Fetching(Struct):
    by_side = Array(Float, 8)


@inline
def _weigh_fetching(
    view: View, weights: Weights, outlook: Outlook, boat: Boat, clients: int, fetching: _Fetching
) -> None:
    """What a stroke to each side gains or loses for those who wait for the boat."""
    here, sides, first = view.hexes[boat.hex], ascending(0, 8), view.seat * view.settings.own_explorers
    down = (sides >> 1) - 1
    across = 2 * (sides & 1) - 1
    rows, columns = here.row + down, here.column + where(down == 0, 2 * across, across)
    gain = loss = sides * 0.0
    while clients:
        own = lowest_bit(clients)
        clients &= clients - 1
        explorer, batch, lane = view.explorers[first + own], outlook.own[own // WIDE], own % WIDE
        after = steps_across(rows - batch.rows[lane], columns - batch.columns[lane]) + _detour(view, boat)
        before, after = batch.boat_steps[lane], least(after, batch.spare_steps[lane])
        ashore = (explorer.place == ON_LAND) & view.settings.land_to_boat
        away = view.hexes[explorer.hex].exit_distance
        change = boarding_chance(view, weights, outlook, away, most(after - ashore, 0))
        change = change - boarding_chance(view, weights, outlook, away, max(before - ashore, 0))
        change = change * own_worth(view, weights, outlook, first + own)
        change = change * (1.0 if explorer.place == ON_LAND else weights.lifeline)
        gain = most(gain, change) + weights.queue * most(least(gain, change), 0.0)
        loss = least(loss, change)
    store(fetching.by_side, 0, weights.fetch * gain + weights.fill * loss)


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
    steps = _boat_steps(view, outlook, explorer)
    if piece.place == ON_LAND:
        return worth * land_chance(view, weights, outlook, piece.hex, steps)
    return (
        worth
        * calm_water_chance(view, weights, outlook, piece.hex, steps)
        * swimmer_safety(view, weights, outlook, piece.hex)
    )


@kernel
def _boarding(
    view: View, weights: Weights, outlook: Outlook, explorer: int, at: int, plan: tuple[float, int]
) -> float:
    """Taking a seat in the boat in a hex. `plan` is as for `voyage`."""
    crew = scratch(Crew)
    muster(view, weights, outlook, view.boats[view.hexes[at].boat], crew)
    before = plan[0] + (boat_worth(view, weights, outlook, at, crew) if crew.count + crew.most else 0.0)
    change_crew(crew, own_worth(view, weights, outlook, explorer), 1)
    gain = voyage(view, weights, outlook, at, crew, (before, plan[1]))
    if view.explorers[explorer].place != ABOARD and not wrecks(view, at):
        bonus = weights.claim if crew.count == 1 else weights.seat
        gain += outlook.mean * outlook.leisure * (bonus + weights.contest * (_crowd(view, at) > 1))
    return gain


@inline
def _calm_chance(view: View, weights: Weights, outlook: Outlook, at: int, boat_steps: int) -> float:
    if view.hexes[at].terrain == SEA:
        return calm_water_chance(view, weights, outlook, at, boat_steps)
    return land_chance(view, weights, outlook, at, boat_steps)


@inline
def _best_step(view: View, weights: Weights, outlook: Outlook, explorer: int) -> float:
    """The most that an explorer could hold after one step, on land or in the water."""
    away = max(view.hexes[view.explorers[explorer].hex].exit_distance - 1, 0)
    steps = max(_boat_steps(view, outlook, explorer) - 2, 0)
    alone = max(weights.ashore, 1.0) * stroke_chance(view, weights, outlook, away)
    chance: float = alone + max(1 - alone, 0.0) * boarding_chance(view, weights, outlook, away, steps)
    return chance * own_worth(view, weights, outlook, explorer)


@inline
def _stepping(
    view: View, weights: Weights, outlook: Outlook, option: Option, held: float, bar: float
) -> float:
    """A walk, climb, dive or swim. One that cannot reach `bar` is not worked out in full."""
    here, worth = view.hexes[option.target], own_worth(view, weights, outlook, option.piece)
    steps = max(_boat_steps(view, outlook, option.piece) - 1, 0)
    may_embark = (here.terrain != SEA) & (view.moves_left > 1) & view.settings.land_to_boat
    sides = here.seat_sides * may_embark * (steps > 0)
    gain = worth * _calm_chance(view, weights, outlook, option.target, steps) - held
    if gain >= bar:
        steps = steps_to_a_seat(view, outlook, option.target)
        safety = swimmer_safety(view, weights, outlook, option.target) if here.terrain == SEA else 1.0
        gain = worth * safety * _calm_chance(view, weights, outlook, option.target, steps) - held
    while sides:
        at = here.neighbours[lowest_bit(sides)]
        sides &= sides - 1
        if weights.approach * (worth - held) >= bar and would_board(
            view, weights, view.boats[view.hexes[at].boat]
        ):
            boarding = _boarding(view, weights, outlook, option.piece, at, (held, view.moves_left - 2))
            gain = max(gain, weights.approach * boarding)
    return gain


@inline
def _picking_up(
    view: View, weights: Weights, outlook: Outlook, option: Option, crew: Crew, clients: int
) -> float:
    """The worth of a boat that is rowed to a waiting explorer who then boards, less what that one held."""
    first, best, joined = view.seat * view.settings.own_explorers, -HOPELESS, scratch(Crew)
    while clients:
        own = lowest_bit(clients)
        clients &= clients - 1
        piece = view.explorers[first + own]
        if piece.place == ON_LAND:
            boards = view.settings.land_to_boat and distance(view, piece.hex, option.target) == 1
            boards = boards and distance(view, piece.hex, option.origin) > 1
        else:
            boards = piece.hex == option.target and (view.swum >> own) & 1 == 0
        if boards:
            held = _holding(view, weights, outlook, first + own, joined)
            assign(joined, crew)
            change_crew(joined, own_worth(view, weights, outlook, first + own), 1)
            best = max(best, boat_worth(view, weights, outlook, option.target, joined) - held)
    return best


@inline
def _weigh_strokes(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, leader: Leader, rng: Rng
) -> None:
    crew, fetching = scratch(Crew), scratch(_Fetching)
    boat, held, clients, crowd = NONE, 0.0, 0, 0
    for index in range(len(options)):
        option = options[index]
        if option.action != ROW:
            continue
        origin, target = option.origin, option.target
        if option.piece != boat:  # a piece's options come together
            boat = option.piece
            muster(view, weights, outlook, view.boats[boat], crew)
            held = boat_worth(view, weights, outlook, origin, crew) if crew.count else 0.0
            clients = _clients(view, weights, outlook, view.boats[boat])
            crowd = _crowd(view, origin) * (view.hexes[origin].free_seats > 0)
            if clients:
                _weigh_fetching(view, weights, outlook, view.boats[boat], clients, fetching)
        score = 0.0
        if clients:
            score = fetching.by_side[lowest_bit(bits_of(lanes(view.hexes[origin].neighbours) == target))]
        if crowd and (crew.count or not clients):
            score += weights.deny * outlook.mean * (crowd - _crowd(view, target))
        if crew.count:
            onward = view.hexes[target].exit_distance <= view.hexes[origin].exit_distance
            score += voyage(view, weights, outlook, target, crew, (held, (view.moves_left - 1) * onward))
        if clients and view.moves_left > 1:
            score = max(
                score, weights.collect * (_picking_up(view, weights, outlook, option, crew, clients) - held)
            )
        if weights.plan != NO_PLAN:
            score += habit(view, weights, outlook, option)
        consider(leader, rng, index, score)


@kernel
def weigh_moves(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, leader: Leader, rng: Rng
) -> None:
    _find_boats(view, outlook)
    crew, explorer, held, ceiling = scratch(Crew), NONE, 0.0, 0.0
    _weigh_strokes(view, options, weights, outlook, leader, rng)
    for index in range(len(options)):
        option = options[index]
        action = option.action
        if action == PASS:
            consider(leader, rng, index, 0.0)
        if action in (PASS, ROW):
            continue
        if option.piece != explorer:
            explorer, held = option.piece, _holding(view, weights, outlook, option.piece, crew)
            ceiling = _best_step(view, weights, outlook, explorer) - held
        score = habit(view, weights, outlook, option) if weights.plan != NO_PLAN else 0.0
        if action == LAND:
            score += own_worth(view, weights, outlook, explorer) - held + weights.bank * outlook.mean
        elif action == JUMP:
            chance = swimmer_chance(view, weights, outlook, option.target)
            score += own_worth(view, weights, outlook, explorer) * chance - held
        elif action in (WALK, CLIMB, DIVE, SWIM):
            to_a_boat = (action in (WALK, CLIMB)) & (view.hexes[option.target].seat_sides != 0)
            if score + ceiling < bar_to_pass(leader) and not to_a_boat:
                continue
            score += _stepping(view, weights, outlook, option, held, bar_to_pass(leader) - score)
        else:
            score += _boarding(view, weights, outlook, explorer, option.target, (held, view.moves_left - 1))
        consider(leader, rng, index, score)
