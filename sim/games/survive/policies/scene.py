"""The features of a position, and the map of it from which those of the options are read."""

from __future__ import annotations

from typing import Any, Final

from ....engine.features import clamp, ramp, squash
from ....kernels.kernel import address_of, assign, clear, inline, kernel, lowest_bit, struct_at
from ....kernels.structs import Array, Float, Float32, Int, Int16, List, Struct, UnclearedList, size_of
from ....kernels.vectors import add_multiple
from ..helpers import sinkings_to_come, unseen_backs
from ..limits import MAX_EXPLORERS, MAX_HEXES, MAX_OWN_EXPLORERS, MAX_PLAYERS
from ..options import in_hand
from ..state import (
    ABOARD,
    BEACH,
    BLANK,
    CREATURE,
    DOLPHIN,
    FOREST,
    MOUNTAIN,
    MOVE,
    MOVE_SERPENT,
    ON_LAND,
    REPEL,
    REPEL_SHARK,
    SAFE,
    SERPENT,
    SHARK,
    SWIMMING,
    TARGET,
    TILE,
    UNKNOWN,
    WHALE,
    View,
)
from ..turns import turn_moves, turns_until
from .features import RINGS, Party, Standing
from .outlook import Outlook, Weights, rolls_needed, rowing_chance, stroke_chance, threats_at

_TRUST_IN_ORDER: Final = 0.8  # that rivals place their highest values first


class Cell(Struct):
    """Worth in a hex."""

    own = Float32()
    rivals = Float32()
    menace = Float32()
    earlier = Float32()  # of the rivals who move before this seat in the first round
    defended = Float32()
    swimming_own = Float32()
    swimming_menace = Float32()


class _PartyRow(Struct):
    values = Array(Float32, size_of(Party) // 4)


class Scene(Struct):
    creature = Int()  # the kind that is to be moved, or below 0
    per_point = Float()
    total = Array(Float, MAX_PLAYERS)  # safe and hope together
    share = Array(Float, MAX_PLAYERS)  # of the menace; the rivals' mean is 1
    guess = Array(Float, MAX_OWN_EXPLORERS)  # the worth of a rival's explorer, by its place in the order
    players = Int()
    parties = List(Party, MAX_PLAYERS, length="players")
    afloat_count = Int()
    afloat = Array(Int16, MAX_EXPLORERS)  # the hexes with explorers in a boat or the water
    cell_count = Int()
    cells = UnclearedList(Cell, MAX_HEXES + 1, length="cell_count")


@inline
def worth_of(view: View, outlook: Outlook, scene: Scene, seat: int, placed: int) -> float:
    if seat != view.seat and not view.settings.open_values:
        return float(scene.guess[placed])
    value = view.value[seat * view.settings.own_explorers + placed]
    return (outlook.forgotten if value == UNKNOWN else float(value)) * scene.per_point


@inline
def _guess_values(view: View, scene: Scene) -> None:
    own, guess = view.settings.own_explorers, scene.guess
    for count in range(own):
        worth = 1.0 + _TRUST_IN_ORDER * (view.settings.values[own - 1 - count] * scene.per_point - 1.0)
        place = count
        while place and guess[place - 1] < worth:
            guess[place] = guess[place - 1]
            place -= 1
        guess[place] = worth


@inline
def _on_land(view: View, weights: Weights, outlook: Outlook, at: int, worth: float, party: Party) -> float:
    here = view.hexes[at]
    chance = 0.6 * stroke_chance(view, weights, outlook, here.exit_distance)
    if here.seat_sides:
        chance += 0.5 * rowing_chance(view, weights, outlook, here.exit_distance)
        party.beside_a_seat += 0.4 * worth
    party.on_land += 0.15 * worth
    party.land_hope += worth * chance
    party.on_lowest += 0.2 * worth * (here.terrain == outlook.lowest)
    party.on_mountain += 0.2 * worth * (here.terrain == MOUNTAIN)
    party.near_a_clear_exit += 0.8 * worth / (1 + here.clear_exit_distance)
    party.on_coast += 0.15 * worth * (here.sea_sides != 0)
    return chance


@inline
def _afloat(
    view: View, weights: Weights, outlook: Outlook, explorer: int, worth: float, party: Party
) -> float:
    piece = view.explorers[explorer]
    here, threats = view.hexes[piece.hex], threats_at(view, outlook, piece.hex)
    away, rolls = here.exit_distance + 2 * here.inland, rolls_needed(threats, SERPENT)
    if piece.place == SWIMMING:
        hunted = rolls_needed(threats, SHARK) <= 1
        chance = stroke_chance(view, weights, outlook, away) * (1 - 0.3 * hunted)
        party.swimming[min(away, RINGS - 1)] += 0.4 * worth
        party.swimmers_in_reach += worth * chance * hunted
        party.swimmers_by_a_seat += 0.4 * worth * ((here.free_seats > 0) | (here.seat_sides != 0))
        party.moves_needed += 0.1 * (away + 1) * (away < RINGS)
    else:
        boat = view.boats[here.boat]
        chance = rowing_chance(view, weights, outlook, max(away - 1, 0))
        party.aboard[min(max(away - 1, 0), RINGS - 1)] += 0.4 * worth
        party.boats_in_reach += worth * chance * (rolls_needed(threats, WHALE) <= 1)
        party.outvoted += 0.4 * worth * (boat.controllers >> piece.owner & 1 == 0)
        party.shielded += 0.3 * worth * (boat.aboard > boat.crew[piece.owner])
        party.moves_needed += 0.1 * (1 + min(away, 10) / boat.aboard)
    chance *= 1 - 0.35 * (rolls <= 1)
    party.in_serpents_reach += worth * chance * (rolls <= 1)
    party.serpent_near += worth * chance * (rolls == 2)
    party.beside_lowest += 3.0 * worth * chance * outlook.whirl * (here.land_sides != 0)
    party.inland += 0.4 * worth * here.inland
    return chance


@kernel
def _count_party(view: View, weights: Weights, outlook: Outlook, scene: Scene, seat: int) -> None:
    party, groups, first = scene.parties[seat], view.seats[seat].groups, seat * view.settings.own_explorers
    safe, hope = view.settings.handicap[seat] * scene.per_point, 0.0
    left = groups[SAFE]
    while left:
        safe += worth_of(view, outlook, scene, seat, lowest_bit(left))
        left &= left - 1
    for place in range(ON_LAND, ABOARD + 1):
        left = groups[place]
        while left:
            placed = lowest_bit(left)
            left &= left - 1
            at, worth = view.explorers[first + placed].hex, worth_of(view, outlook, scene, seat, placed)
            if place == ON_LAND:
                chance = _on_land(view, weights, outlook, at, worth, party)
            else:
                chance = _afloat(view, weights, outlook, first + placed, worth, party)
            hope, party.best_hope = hope + worth * chance, max(party.best_hope, worth * chance)
    scene.total[seat], party.safe, party.hope = safe + hope, clamp(0.4 * safe, -4.0, 6.0), 0.6 * hope
    party.tiles = 0.4 * min(view.seats[seat].hand_size, 8)
    party.turns_away = min(turns_until(view, seat), view.players) * (seat != view.mover) / view.players


@kernel
def _map_explorers(view: View, outlook: Outlook, scene: Scene) -> None:
    scene.cell_count = view.hex_count
    clear(scene.cells)
    for seat in range(view.players):
        groups, first = view.seats[seat].groups, seat * view.settings.own_explorers
        left, holds = groups[ON_LAND] | groups[SWIMMING] | groups[ABOARD], view.seats[seat].hand_size > 0
        while left:
            placed = lowest_bit(left)
            left &= left - 1
            piece, worth = view.explorers[first + placed], worth_of(view, outlook, scene, seat, placed)
            cell, swims = scene.cells[piece.hex], piece.place == SWIMMING
            worth = max(worth, 0.01)  # so that a cell is empty only at 0
            scene.afloat[scene.afloat_count] = piece.hex
            scene.afloat_count += (piece.place != ON_LAND) & (cell.own + cell.rivals == 0)
            if seat == view.seat:
                cell.own, cell.swimming_own = cell.own + worth, cell.swimming_own + worth * swims
            else:
                cell.rivals, cell.menace = cell.rivals + worth, cell.menace + worth * scene.share[seat]
                cell.swimming_menace += worth * scene.share[seat] * swims
                cell.earlier += worth * (seat < view.seat)
                cell.defended += worth * holds


@inline
def _row(party: Party) -> Any:
    return struct_at(address_of(party), _PartyRow).values


@inline
def _rank_rivals(view: View, scene: Scene, turns: float, told: Standing) -> None:
    total, best, second, shares, safest = scene.total, -1, -1, 0.0, -1e9
    for seat in range(view.players):
        if seat != view.seat:
            if best < 0 or total[seat] > total[best]:
                best, second = seat, best
            elif second < 0 or total[seat] > total[second]:
                second = seat
    for seat in range(view.players):
        if seat != view.seat:
            party, behind = scene.parties[seat], 1.0 + (total[best] - total[seat]) / (2.0 + 0.6 * turns)
            scene.share[seat] = 1.0 / (behind * behind * behind)
            shares, safest = shares + scene.share[seat], max(safest, party.safe)
            party.lead = 1.5 * squash(0.8 * (total[seat] - total[view.seat]))
            add_multiple(_row(told.rivals), _row(party), 1.0 / (view.players - 1))
    for seat in range(view.players):
        scene.share[seat] *= (view.players - 1) / shares
    assign(told.own, scene.parties[view.seat])
    assign(told.leader, scene.parties[best])
    if second >= 0:
        assign(told.second, scene.parties[second])
    lead = total[view.seat] - total[best]
    told.lead, told.lead_near = clamp(0.5 * lead, -4.0, 4.0), 1.5 * squash(lead)
    told.lead_late = 1.5 * squash(lead / (0.5 + 0.25 * turns))
    told.safe_lead_late = 1.5 * squash(5.0 * (told.own.safe - safest)) * ramp(turns, 3.0)


@inline
def _read_tiles(view: View, outlook: Outlook, told: Standing) -> None:
    told.beaches = 3.0 * view.tiles_left[BEACH] / view.settings.tile_count
    told.forests = 3.0 * view.tiles_left[FOREST] / view.settings.tile_count - 0.6
    for back in range(4):
        told.next_back[back] = (
            3.0 * unseen_backs(view, outlook.lowest, back) / max(view.tiles_left[outlook.lowest], 1)
        )
    for back in range(DOLPHIN, BLANK):
        told.hand[back - DOLPHIN] = min(in_hand(view, back), 3)
    for terrain in range(BEACH, MOUNTAIN + 1):
        held = kept = 0
        for seat in range(view.players):
            held += view.seats[seat].held[terrain] * (seat != view.seat)
        for back in range(DOLPHIN, BLANK if held else 0):
            kept += unseen_backs(view, terrain, back)
        for kind in range(2 if held else 0):
            expected = held * unseen_backs(view, terrain, REPEL_SHARK + kind) / max(kept, 1)
            told.unseen_repels[kind] += min(expected / (view.players - 1), 2.0)


@inline
def _can_land(view: View, outlook: Outlook, scene: Scene) -> float:
    """The most worth of one explorer that could land with the moves that are left."""
    groups, best = view.seats[view.seat].groups, 0.0
    moves = view.moves_left if view.decision == MOVE else turn_moves(view) * (view.decision in (TILE, TARGET))
    left = (groups[SWIMMING] | groups[ABOARD]) & ~view.swum if moves else 0
    while left:
        placed = lowest_bit(left)
        left &= left - 1
        piece = view.explorers[view.seat * view.settings.own_explorers + placed]
        if view.hexes[piece.hex].exit_distance < (moves if piece.place == ABOARD else 1):
            best = max(best, worth_of(view, outlook, scene, view.seat, placed))
    return best


@kernel
def read_scene(view: View, weights: Weights, outlook: Outlook, scene: Scene, told: Standing) -> None:
    decision, (sure, more) = view.decision, sinkings_to_come(view)
    turns = (sure + more) / view.players
    scene.players, scene.per_point = view.players, 1.0 / outlook.mean
    scene.creature = view.rolled if decision in (CREATURE, REPEL) else view.tile - MOVE_SERPENT
    _guess_values(view, scene)
    for seat in range(view.players):
        _count_party(view, weights, outlook, scene, seat)
    _rank_rivals(view, scene, turns, told)
    _map_explorers(view, outlook, scene)
    _read_tiles(view, outlook, told)
    told.decision[decision] = told.players[view.players - 2] = 1.0
    if decision == MOVE:
        told.moves_left[min(view.moves_left, 3) - 1] = 1.0
    is_first = decision == MOVE and view.moves_left == turn_moves(view)
    told.same_turn = (decision >= TARGET and decision != REPEL and not is_first) or view.tiles_played > 0
    if scene.creature >= 0:
        told.creature[scene.creature] = 1.0
    told.dolphin, told.set_up, told.first_seat = view.tile == DOLPHIN, view.turn == 0, view.seat == 0
    told.seat = view.seat / (view.players - 1)
    told.picked = 2.0 * (1.0 - view.seats[view.seat].picked / view.settings.own_explorers)
    told.turns_left = min(0.3 * turns, 6.0) - 1.5
    for index in range(3):
        told.near_end[index] = 1.5 * ramp(turns, 6.0 / (1 << index))
    told.last_turn = clamp((outlook.wait + 1 - sure) / (2.0 * more + 1.0), 0.0, 1.0)
    told.boats, told.can_land = 0.2 * min(len(view.boats), 20) - 1.2, 0.6 * _can_land(view, outlook, scene)
    for boat in view.boats:
        told.empty_boats = min(told.empty_boats + 0.25 * (boat.aboard == 0), 4.0)
    for creature in view.creatures:
        told.creatures[creature.kind] = min(told.creatures[creature.kind] + 0.25, 4.0)
