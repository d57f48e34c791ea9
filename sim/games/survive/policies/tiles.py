"""Playing tiles from the hand (S6): whether one is worth its use now, and then where."""

from __future__ import annotations

from ....kernels.chance import Rng
from ....kernels.kernel import inline, kernel, lowest_bit, scratch
from ....kernels.structs import Records
from ..options import in_hand
from ..pieces import controlled_by
from ..state import (
    DOLPHIN,
    MOVE_SERPENT,
    NONE,
    NOWHERE,
    PASS,
    SEA,
    SERPENT,
    SHARK,
    SIDES,
    SWIMMING,
    WIND,
    Option,
    View,
)
from ..turns import turn_moves
from .hunting import Quarry, add_onlookers, best_threat, find_quarry, pressure
from .moving import next_stroke, swimmer_chance, voyage
from .outlook import Crew, Outlook, Weights, boat_worth, muster, own_worth
from .ranking import HOPELESS, Leader, consider


@kernel
def _ride_chance(view: View, weights: Weights, outlook: Outlook, at: int) -> float:
    """The chance of a swimmer whom a dolphin has brought here, and who has yet to swim in this turn."""
    here = view.hexes[at]
    if here.creatures[SERPENT] | here.creatures[SHARK]:
        return 0.0
    if here.exit_distance == 0:
        return 1.0
    chance = swimmer_chance(view, weights, outlook, at)
    if here.free_seats:
        crew = scratch(Crew)
        muster(view, weights, outlook, view.boats[here.boat], crew)
        crew.own, crew.rivals, crew.count = 1.0, 0.0, crew.count + 1
        chance = max(chance, boat_worth(view, weights, outlook, at, crew))
    return chance


@kernel
def _dolphin_gain(view: View, weights: Weights, outlook: Outlook, rides: int) -> float:
    """About the most that a dolphin could gain: each swimmer takes the best step, again and again."""
    best, swimmers = 0.0, view.seats[view.seat].groups[SWIMMING]
    while swimmers:
        explorer = view.seat * view.settings.own_explorers + lowest_bit(swimmers)
        swimmers &= swimmers - 1
        at, worth = view.explorers[explorer].hex, own_worth(view, weights, outlook, explorer)
        before = _ride_chance(view, weights, outlook, at)
        for _ in range(rides * view.settings.dolphin_range):
            here, onward, chance = view.hexes[at], NOWHERE, 0.0
            for side in range(SIDES):
                to = here.neighbours[side]
                if view.hexes[to].terrain == SEA and view.hexes[to].exit_distance < here.exit_distance:
                    there = _ride_chance(view, weights, outlook, to)
                    if there > 0 and there + outlook.lean > chance:
                        onward, chance = to, there
            if onward == NOWHERE:
                break
            at, best = onward, max(best, worth * (chance - before))
    return best


@inline
def _blown_worth(view: View, weights: Weights, outlook: Outlook, at: int, crew: Crew) -> float:
    """The worth of a boat that the wind has brought here, with the turn's moves to come."""
    worth = boat_worth(view, weights, outlook, at, crew)
    gain: float = weights.follow * voyage(view, weights, outlook, at, crew, (worth, turn_moves(view)))
    return worth + gain


@kernel
def _wind_gain(view: View, weights: Weights, outlook: Outlook, rides: int) -> float:
    """About the most that the wind could gain, by blowing a boat towards an exit."""
    best, crew = 0.0, scratch(Crew)
    for boat in view.boats:
        if boat.crew[view.seat] and controlled_by(boat, view.seat):
            muster(view, weights, outlook, boat, crew)
            at = boat.hex
            before = _blown_worth(view, weights, outlook, at, crew)
            for _ in range(rides * view.settings.wind_range):
                at = next_stroke(view, weights, outlook, at, crew)[0]
                if at == NOWHERE:
                    break
                best = max(best, _blown_worth(view, weights, outlook, at, crew) - before)
    return best


@inline
def _ride_score(view: View, weights: Weights, outlook: Outlook, back: int, keeping: float) -> float:
    """Where a turn allows several tiles, two rides in a row may pay though one would not."""
    best = -HOPELESS
    for rides in range(1, min(in_hand(view, back), view.settings.tiles_per_turn - view.tiles_played) + 1):
        if back == DOLPHIN:
            score = _dolphin_gain(view, weights, outlook, rides) - rides * weights.keep_dolphin * keeping
        else:
            score = _wind_gain(view, weights, outlook, rides) - rides * weights.keep_wind * keeping
        best = max(best, score)
    return best


@kernel
def _relocation_gain(view: View, weights: Weights, outlook: Outlook, kind: int) -> float:
    """About the most to be gained by taking a creature from where it does least good to a rival's side."""
    quarry = scratch(Quarry)
    find_quarry(view, weights, outlook, quarry, kind)
    add_onlookers(view, weights, outlook, quarry)
    relief, found = 0.0, False
    for creature in view.creatures:
        if creature.kind == kind:
            gain = -pressure(view, quarry, creature.hex)
            relief, found = max(relief, gain) if found else gain, True
    return relief + best_threat(quarry)


@kernel
def weigh_tiles(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, leader: Leader, rng: Rng
) -> None:
    """The tile that gains most over what it would be worth to keep."""
    keeping = outlook.mean * outlook.leisure
    for index in range(len(options)):
        back = options[index].piece
        if options[index].action == PASS:
            score = 1e-6  # a tile that gains nothing is kept
        elif back in (DOLPHIN, WIND):
            score = _ride_score(view, weights, outlook, back, keeping)
        else:
            keep = weights.keep_serpent if back == MOVE_SERPENT else weights.keep_creature
            score = _relocation_gain(view, weights, outlook, back - MOVE_SERPENT) - keep * keeping
        consider(leader, rng, index, score)


@kernel
def weigh_rides(
    view: View, options: Records[Option], weights: Weights, outlook: Outlook, leader: Leader, rng: Rng
) -> None:
    """Where a dolphin takes a swimmer, or the wind a boat."""
    crew = scratch(Crew)
    piece, before = NONE, 0.0
    for index in range(len(options)):
        option = options[index]
        if view.tile == DOLPHIN:
            if option.piece != piece:
                piece, before = option.piece, _ride_chance(view, weights, outlook, option.origin)
            gain = _ride_chance(view, weights, outlook, option.target) - before
            score = gain * own_worth(view, weights, outlook, piece)
        elif view.boats[option.piece].aboard == 0:
            score = 0.0
        else:
            if option.piece != piece:
                piece = option.piece
                muster(view, weights, outlook, view.boats[piece], crew)
                before = _blown_worth(view, weights, outlook, option.origin, crew)
            score = _blown_worth(view, weights, outlook, option.target, crew) - before
        consider(leader, rng, index, score)
