"""The candidates of a decision, which are `expert`'s best few, and their features."""

from __future__ import annotations

from typing import Any, Final

from ....engine.features import Features, clamp, squash
from ....kernels.chance import Rng
from ....kernels.kernel import (
    address_of,
    assign,
    clear,
    inline,
    kernel,
    lowest_bit,
    scratch,
    struct_at,
)
from ....kernels.lanes import bits_of, lanes, most, roots, store
from ....kernels.structs import Array, Float, Float32, Int16, Layout, Records, Struct
from ..state import (
    BOARD,
    CREATURE,
    DIVE,
    DOLPHIN,
    EMBARK,
    JUMP,
    MOOR,
    MOVE,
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
from .batches import WIDE
from .features import Choice, Spot, Standing
from .outlook import Outlook, Weights, survey, wrecks
from .placing import choose_pick, weigh_places
from .player import weigh
from .ranking import LONGEST_LIST, Leader, Shortlist, consider
from .scene import Scene, read_scene, worth_of
from .spots import Lookouts, caught, describe_prey, describe_spot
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


class _Ranked(Struct):
    """The shortlist, in rows."""

    scores = Array(Float, LONGEST_LIST)
    hints = Array(Float32, LONGEST_LIST)
    gains = Array(Float32, LONGEST_LIST)
    origins = Array(Int16, WIDE)


@inline
def _weigh_ranks(
    options: Records[Option], listed: Shortlist, unit: float, has_gain: bool, ranked: _Ranked
) -> None:
    for rank, entry in enumerate(listed.best):
        ranked.scores[rank], ranked.origins[rank] = entry.score, options[entry.index].origin
    scores = lanes(ranked.scores)
    behind = most(listed.best[0].score - scores, 0.0) / unit
    # Much like a logarithm, but with the same bits on every machine.
    store(ranked.hints, 0, most(6.0 * (1.0 - roots(roots(1.0 + behind))), -12.0))
    store(ranked.gains, 0, 2.0 * squash(0.15 * scores / unit) * has_gain)


@inline
def _first_from(ranked: _Ranked, origin: int) -> int:
    return lowest_bit(bits_of(lanes(ranked.origins) == origin))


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
        own, menace = caught(cell, kind)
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
def _describe_step(
    view: View, scene: Scene, option: Option, worth: float, origin: Spot, told: Choice
) -> None:
    """An option that takes a piece from one hex to another."""
    there, action, target = view.hexes[option.target], option.action, told.target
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
        boat, rival = view.boats[there.boat], 0
        for seat in range(view.players):
            rival = max(rival, boat.crew[seat] * (seat != view.seat))
        told.takes_control, told.outvoted = boat.crew[view.seat] == rival, boat.crew[view.seat] + 1 < rival
    _describe_catch(view, scene, option, cargo, told)


@inline
def _describe_option(
    view: View, outlook: Outlook, scene: Scene, option: Option, origin: Spot, told: Choice
) -> None:
    """Its spots are filled in already."""
    worth = (outlook.forgotten if option.value == UNKNOWN else option.value) * scene.per_point
    told.action[option.action] = 1.0
    if view.decision == TILE and option.action != PASS:
        told.tile[option.piece - DOLPHIN] = 1.0
    elif view.decision == RESCUE and view.explorers[option.piece].owner != view.seat:
        seat, placed = divmod(option.piece, view.settings.own_explorers)
        told.rivals_value, worth = worth_of(view, outlook, scene, seat, placed) * scene.share[seat], 0.0
    elif option.origin != NOWHERE and option.target != NOWHERE:
        _describe_step(view, scene, option, worth, origin, told)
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
    lookouts, ranked = scratch(Lookouts), scratch(_Ranked)
    _weigh_ranks(options, listed, unit, has_gain, ranked)
    for rank, entry in enumerate(listed.best):
        told, option = choices[rank], options[entry.index]
        clear(told)
        told.index, told.favourite = entry.index, rank == 0
        told.hint, told.gain = ranked.hints[rank], ranked.gains[rank]
        if option.origin != NOWHERE and _first_from(ranked, option.origin) == rank:
            describe_spot(view, outlook, scene, lookouts, option.origin, told.origin)
        if option.target != NOWHERE:
            describe_spot(view, outlook, scene, lookouts, option.target, told.target)
    describe_prey(view, scene, lookouts, max(scene.creature, SERPENT))
    for rank, entry in enumerate(listed.best):
        told, option = choices[rank], options[entry.index]
        first = choices[_first_from(ranked, option.origin)]
        _describe_option(view, outlook, scene, option, first.origin, told)
        assign(told.origin, first.origin)
    return listed.count


FEATURES: Final = Features(
    Standing,
    Choice,
    _describe,
    _experts_weights,
    LONGEST_LIST,
    usual_games=30_000,
    curiosity=0.03,
    reach=0.55,
)
