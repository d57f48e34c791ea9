"""The candidates of a decision, which are `expert`'s best few, and their features."""

from __future__ import annotations

import math
from typing import Any, Final

from ....engine.features import Features, clamp, ramp, squash
from ....kernels.chance import Rng
from ....kernels.kernel import address_of, assign, clear, inline, kernel, scratch, struct_at
from ....kernels.structs import Float, Layout, Records, Struct
from ..helpers import steps_across
from ..state import (
    BOARD,
    CREATURE,
    DIVE,
    DOLPHIN,
    EMBARK,
    FOREST,
    JUMP,
    MOOR,
    MOUNTAIN,
    MOVE,
    NONE,
    NOWHERE,
    PASS,
    PICK,
    PLACE,
    REPEL,
    RESCUE,
    ROW,
    SEA,
    SERPENT,
    SHARK,
    SIDES,
    SINK,
    SWIM,
    TARGET,
    TILE,
    TRANSFER,
    UNKNOWN,
    WHALE,
    WIND,
    Option,
    View,
)
from ..turns import turn_moves
from .features import Choice, Spot, Standing
from .moving import steps_to_a_seat
from .outlook import Outlook, Weights, rolls_needed, survey, threats_at, wrecks
from .placing import choose_pick, weigh_places
from .player import weigh
from .ranking import LONGEST_LIST, Leader, Shortlist, consider
from .scene import Scene, read_scene, worth_of
from .weights import HABITS, WEIGHTS

_EXPERTS: Final = {name: param.default for name, param in WEIGHTS.items()} | HABITS
_Weights: Any = Layout("Weights", (Struct,), {name: Float() for name in _EXPERTS})


def _experts_weights(settings: Any, players: int) -> Any:
    weights = _Weights()
    for name, value in _EXPERTS.items():
        setattr(weights, name, value)
    return weights


@inline
def _list_best(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, listed: Shortlist, rng: Rng
) -> float:
    """Returns the difference in score that is worth noticing in this kind of decision."""
    decision, leader = view.decision, scratch(Leader)
    leader.shortlist, listed.options = address_of(listed), address_of(options)
    listed.length = listed.most_alike = LONGEST_LIST
    if decision in (MOVE, CREATURE, TARGET):
        listed.length, listed.most_alike = (10, 2) if decision == MOVE else (9, 5)
    if decision == PLACE:
        weigh_places(view, options, weights, leader, rng)
        return 0.5
    if decision == REPEL:
        for index, option in enumerate(options):
            consider(leader, rng, index, 0.3 * outlook.mean * (option.action != PASS))
    else:
        weigh(view, options, weights, outlook, leader, rng)
    return (
        0.15
        if decision == MOOR
        else outlook.mean * (0.05 if decision == TILE else 0.005 if decision == SINK else 0.018)
    )


@inline
def _describe_prey(view: View, scene: Scene, at: int, kind: int, told: Spot) -> None:
    here, reach = view.hexes[at], view.settings.range[kind]
    for index in range(scene.afloat_count):
        there, cell = view.hexes[scene.afloat[index]], scene.cells[scene.afloat[index]]
        own = cell.swimming_own if kind == SHARK else cell.own - cell.swimming_own * (kind == WHALE)
        menace = (
            cell.swimming_menace if kind == SHARK else cell.menace - cell.swimming_menace * (kind == WHALE)
        )
        steps = steps_across(there.row - here.row, there.column - here.column)
        near = (steps <= reach) * 0.75 + (steps <= 2 * reach) * 0.25
        near *= (there.inland == here.inland) * (steps > 0) / (1 + 0.5 * there.exit_distance)
        in_the_way = 0.4 * (here.exit_distance + steps <= there.exit_distance + 1)
        told.reaches_own, told.reaches_rivals = (
            told.reaches_own + near * own,
            told.reaches_rivals + near * menace,
        )
        told.reaches_best = max(told.reaches_best, near * menace)
        told.blocks_own += in_the_way * own
        told.blocks_rivals += 0.5 * in_the_way * menace


@kernel
def _describe_spot(view: View, outlook: Outlook, scene: Scene, at: int, told: Spot) -> None:
    here, cell, threats = view.hexes[at], scene.cells[at], threats_at(view, outlook, at)
    told.exit_distance = 0.5 * min(here.exit_distance, 10) - 1.0
    told.clear_exit_distance = 0.4 * min(here.clear_exit_distance, 12) - 1.2
    told.exit, told.near_exit, told.inland = here.exit_distance == 0, here.exit_distance == 1, here.inland
    told.forest, told.mountain = here.terrain == FOREST, here.terrain == MOUNTAIN
    told.lowest, told.whale = here.terrain == outlook.lowest, rolls_needed(threats, WHALE) <= 1
    for index in range(3):
        told.serpent[index] = max(rolls_needed(threats, SERPENT), 1) == index + 1
    for index in range(2):
        told.shark[index] = max(rolls_needed(threats, SHARK), 1) == index + 1
    told.own, told.rivals, told.menace = 0.6 * cell.own, 0.6 * cell.rivals, 0.7 * (cell.menace - cell.rivals)
    if here.boat != NONE:
        boat = view.boats[here.boat]
        told.boat, told.free_seats = 1.0, 0.5 * min(here.free_seats, 4)
        told.shared = boat.aboard > 0 and boat.controllers != 1 << view.seat
    own = rivals = earlier = 0.0
    lowest = sea = strokes = seats = 0
    for side in range(SIDES):
        beside, around = view.hexes[here.neighbours[side]], scene.cells[here.neighbours[side]]
        own, rivals, earlier = own + around.own, rivals + around.rivals, earlier + around.earlier
        is_open = (beside.terrain == SEA) & (not beside.inland)
        lowest, sea, seats = (
            lowest + (beside.terrain == outlook.lowest),
            sea + is_open,
            seats + beside.free_seats,
        )
        strokes += (
            is_open
            & (beside.exit_distance < here.exit_distance)
            & (not wrecks(view, here.neighbours[side]))
            & (beside.boat == NONE)
        )
    told.own_beside, told.rivals_beside = 0.4 * own, 0.3 * rivals
    told.earlier_rivals_beside = 0.4 * earlier * (view.turn == 0)
    told.lowest_beside, told.sea_beside = 0.4 * lowest, 0.3 * (sea - 3)
    told.strokes_out, told.seats_beside = 0.6 * strokes, 0.3 * min(seats, 10)
    if scene.creature >= 0 or view.decision == SINK:
        told.defended = 0.6 * cell.defended
        _describe_prey(view, scene, at, max(scene.creature, SERPENT), told)
    elif outlook.seat_count:
        told.near_a_seat = ramp(steps_to_a_seat(view, outlook, at), 5.0)


@inline
def _describe_catch(view: View, scene: Scene, option: Option, cargo: float, told: Choice) -> None:
    """Who would be attacked at once, by a creature that moves or by one that is there."""
    there, cell, kind, action = (
        view.hexes[option.target],
        scene.cells[option.target],
        scene.creature,
        option.action,
    )
    if kind >= 0:
        own = cell.swimming_own if kind == SHARK else cell.own - cell.swimming_own * (kind == WHALE)
        menace = (
            cell.swimming_menace if kind == SHARK else cell.menace - cell.swimming_menace * (kind == WHALE)
        )
    else:
        swims = action in (DIVE, SWIM, JUMP) or view.tile == DOLPHIN
        own = cargo * (there.creatures[SERPENT] + there.creatures[SHARK if swims else WHALE] > 0)
        menace = (
            scene.cells[option.origin].menace
            * (action == ROW or view.tile == WIND)
            * wrecks(view, option.target)
        )
    told.own_caught, told.rivals_caught, told.only_own_caught = (
        own,
        0.7 * menace,
        own > 1e-4 and menace < 1e-4,
    )


@inline
def _describe_step(view: View, scene: Scene, option: Option, worth: float, told: Choice) -> None:
    """An option that takes a piece from one hex to another."""
    there, action, origin, target = view.hexes[option.target], option.action, told.origin, told.target
    sails, boards = action == ROW or view.tile == WIND, action in (EMBARK, BOARD, TRANSFER)
    cell = scene.cells[option.origin]
    cargo = cell.own - cell.swimming_own if sails else worth
    told.nearer = 0.8 * clamp(view.hexes[option.origin].exit_distance - there.exit_distance, -3, 3)
    told.cargo_nearer = 0.6 * told.nearer * cargo
    told.menace_nearer = 0.6 * told.nearer * (cell.menace - cell.swimming_menace) * sails
    told.cargo_to_serpent = 0.6 * cargo * (target.serpent[0] - origin.serpent[0])
    told.cargo_to_shark = 0.6 * cargo * (target.shark[0] - origin.shark[0]) * (not sails)
    told.cargo_to_whale = 0.6 * cargo * (target.whale - origin.whale) * (sails or boards)
    moves, may_swim = (
        view.moves_left - 1 if view.decision == MOVE else turn_moves(view),
        view.tile == DOLPHIN,
    )
    if sails or boards:
        told.lands_this_turn = 0.6 * cargo * (there.exit_distance < moves and action != BOARD)
        told.lands_next_turn = 0.6 * cargo * (there.exit_distance < moves + view.settings.moves)
    elif there.terrain == SEA:
        told.lands_this_turn = 0.6 * cargo * (there.exit_distance == 0 and may_swim)
        told.lands_next_turn = 0.6 * cargo * (there.exit_distance <= may_swim)
    if boards:
        boat, most = view.boats[there.boat], 0
        for seat in range(view.players):
            most = max(most, boat.crew[seat] * (seat != view.seat))
        told.takes_control, told.outvoted = boat.crew[view.seat] == most, boat.crew[view.seat] + 1 < most
    _describe_catch(view, scene, option, cargo, told)


@inline
def _describe_option(view: View, outlook: Outlook, scene: Scene, option: Option, told: Choice) -> None:
    """Its spots are filled in already."""
    worth = (outlook.forgotten if option.value == UNKNOWN else option.value) * scene.per_point
    told.action[option.action] = 1.0
    if view.decision == TILE and option.action != PASS:
        told.tile[option.piece - DOLPHIN] = 1.0
    elif view.decision == RESCUE and view.explorers[option.piece].owner != view.seat:
        seat, placed = divmod(option.piece, view.settings.own_explorers)
        told.rivals_value, worth = worth_of(view, outlook, scene, seat, placed) * scene.share[seat], 0.0
    elif option.origin != NOWHERE and option.target != NOWHERE:
        _describe_step(view, scene, option, worth, told)
    told.value = 0.8 * worth


@kernel
def _describe(
    view: View,
    options: Records[Option],
    standing: Standing,
    choices: Records[Choice],
    rng: Rng,
    workspace: int,
) -> int:
    weights, outlook, listed = struct_at(workspace, _Weights), scratch(Outlook), scratch(Shortlist)
    if view.decision == PICK:  # highest first, which the guesses of rivals' values rely on
        choices[0].index = choose_pick(view, options, weights)
        return 1
    survey(view, weights, outlook, rng)
    unit = _list_best(view, options, weights, outlook, listed, rng)
    scene, top = scratch(Scene), listed.best[0].score
    read_scene(view, weights, outlook, scene, standing)
    has_gain = view.decision > MOOR
    standing.best_gain = 2.0 * squash(top * scene.per_point) * has_gain
    for rank, entry in enumerate(listed.best):
        told, option, alike = choices[rank], options[entry.index], -1
        clear(told)
        # Much like a logarithm, but with the same bits on every machine.
        told.hint = max(6.0 * (1.0 - math.sqrt(math.sqrt(1.0 + (top - entry.score) / unit))), -12.0)
        told.index, told.favourite = entry.index, rank == 0
        told.gain = 2.0 * squash(0.15 * entry.score / unit) * has_gain
        for earlier in range(rank):
            alike = earlier if options[choices[earlier].index].origin == option.origin else alike
        if alike >= 0:
            assign(told.origin, choices[alike].origin)
        elif option.origin != NOWHERE:
            _describe_spot(view, outlook, scene, option.origin, told.origin)
        if option.target != NOWHERE:
            _describe_spot(view, outlook, scene, option.target, told.target)
        _describe_option(view, outlook, scene, option, told)
    return listed.count


FEATURES: Final = Features(
    Standing, Choice, _describe, _experts_weights, usual_games=30_000, curiosity=0.03, reach=0.55
)
