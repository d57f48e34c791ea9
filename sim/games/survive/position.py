"""Builds the view that a typed position of Survive describes, or says why no game could reach it."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np

from ...engine import position as p
from ...engine.position import Impossible
from ...kernels.kernel import clear
from ...kernels.structs import as_array, new_records
from ...words import counted
from . import pieces, state as s
from .board import parse_board
from .helpers import is_kept
from .notation import back_name
from .opening import set_up
from .options import list_options
from .position_backs import count_backs, count_creatures
from .position_keys import (
    KEYS_OF_DECISIONS,
    LANDS,
    NEEDED,
    SET_UP,
    Position,
    TypedExplorer,
    hex_number,
    read_creatures,
    read_explorers,
    read_hand,
    read_hexes,
)
from .settings import SurviveSettings
from .state import State
from .tables import most_options
from .turns import mover_of, placer, turn_moves, turns_until
from .view import show


def build(state: State, position: Position, settings: SurviveSettings) -> None:
    position.keep_to(position.decision, KEYS_OF_DECISIONS)
    for key, decisions in NEEDED.items():
        if position.decision in decisions and getattr(position, key) is None:
            raise Impossible(f'a "{position.decision}" decision needs the key "{key}".', "decision")
    set_up(state, 0)
    state.seat = state.mover = position.you - 1
    state.decision, state.ending = s.DECISIONS.index(position.decision), position.last_turn
    builder = _Builder(state, position, settings)
    builder.lay_island()
    p.check_all(
        builder.count_tiles,
        builder.add_boats,
        builder.add_creatures,
        *(
            partial(add, n)
            for n in sorted(position.seat)
            for add in (builder.add_explorers, builder.fill_hand)
        ),
    )
    builder.sort_boats()
    builder.remember_values()
    show(state)
    if state.decision == s.REPEL:  # its creature has yet to attack, and is known only with the decision
        builder.find_decision()
        builder.check_attacks()
    else:
        p.check_all(builder.find_decision, builder.check_attacks)
    count_backs(state, position, builder.serpents)
    if not list_options(state, new_records(s.Option, most_options(settings, state.players))):
        raise Impossible(f'the "{position.decision}" decision has no legal option here.', "decision")


class _Builder:
    def __init__(self, state: State, position: Position, settings: SurviveSettings) -> None:
        self.state, self.position, self.board = state, position, parse_board(settings.board)
        self.rules, self.serpents = state.settings, state.creature_count
        self.sunk = 0

    def name(self, at: int) -> str:
        return self.board.names[at - 1]

    def lay_island(self) -> None:
        state, lands = self.state, {}
        island = self.rules.island[: self.rules.tile_count].tolist()
        for land in LANDS:
            key = s.TERRAINS[land]
            for at, path in read_hexes(self.board, getattr(self.position, key), key):
                if at not in island or at in lands:
                    why = "is named twice" if at in lands else "is not a hex of the island"
                    raise Impossible(f"{self.name(at)} {why}.", *path)
                lands[at] = land
                pieces.lay_tile(state, at, land)
        for at in island:
            if at not in lands:
                pieces.flood(state, at)
        for land in LANDS:
            state.tiles_left[land] = list(lands.values()).count(land)
        self.sunk = len(island) - len(lands)

    def count_tiles(self) -> None:
        state = self.state
        for land in LANDS:
            key, count, total = (
                s.TERRAINS[land],
                int(state.tiles_left[land]),
                int(self.rules.backs[land].sum()),
            )
            if count > total or (
                count < total and (state.tiles_left[:land].any() or state.decision in SET_UP)
            ):
                why = "" if count > total else " None of them can have sunk yet."
                raise Impossible(f'"{key}" has {counted(count, "tile")}, but the game has {total}.{why}', key)

    def _at_sea(self, at: int, what: str, path: p.Path) -> s.Hex:
        here = self.state.hexes[at]
        if here.terrain != s.SEA:
            raise Impossible(
                f"{self.name(at)} is a {s.TERRAINS[here.terrain]}, so no {what} is there.", *path
            )
        return here

    def _add_boat(self, at: int, path: p.Path) -> None:
        if self._at_sea(at, "boat", path).boat != s.NONE:
            raise Impossible(f"two boats are in {self.name(at)}. A hex holds one.", *path)
        most = self.rules.boat_count + int(self.rules.backs[:, s.NEW_BOAT].sum())
        if self.state.boat_count == most:
            raise Impossible(f"the game has only {counted(most, 'boat')}.", *path)
        pieces.add_boat(self.state, at)

    def add_boats(self) -> None:
        for at, path in read_hexes(self.board, self.position.boats, "boats"):
            self._add_boat(at, path)

    def add_creatures(self) -> None:
        state = self.state
        if self.position.creatures is None:
            return
        while state.creature_count:
            pieces.remove_creature(state, 0)
        most = [self.serpents, *(int(self.rules.backs[:, back].sum()) for back in (s.NEW_SHARK, s.NEW_WHALE))]
        for kind, at, path in sorted(read_creatures(self.board, self.position.creatures)):
            self._at_sea(at, s.CREATURES[kind], path)
            if count_creatures(state, kind) == most[kind]:
                raise Impossible(f"the game has only {counted(most[kind], s.CREATURES[kind])}.", *path)
            pieces.add_creature(state, kind, at)

    def sort_boats(self) -> None:
        boats = as_array(self.state.boats)
        boats[:] = np.sort(boats, order="hex")
        for index, boat in enumerate(self.state.boats):
            self.state.hexes[boat.hex].boat = index

    def _likely_order(self, one: TypedExplorer) -> tuple[int, ...]:
        """Whatever the order of typing: the valuable first, as policies expect them to have been placed."""
        here = self.state.hexes[one.hex]
        progress = {s.SAFE: 0, s.ABOARD: 1, None: 2, s.LOST: 3}[one.place]
        return -one.value, progress, here.exit_distance, one.hex, one.swum

    def add_explorers(self, number: int) -> None:
        state, own, seat = self.state, self.rules.own_explorers, number - 1
        typed = list(read_explorers(self.board, self.position.seat[number].explorers, number))
        placing = state.decision == s.PLACE and seat == state.seat
        if len(typed) + placing > own:
            raise Impossible(
                f"seat {number} has {len(typed) + placing} explorers, but each player has {own}.",
                *("seat", number, "explorers"),
            )
        if state.decision not in SET_UP:
            typed += [TypedExplorer(s.UNKNOWN, s.LOST, s.NOWHERE, False, ())] * (own - len(typed))
        if self.rules.open_values:
            typed = self._with_open_values(typed, number)
        state.seats[seat].picked = len(typed) + placing
        for index, one in enumerate(sorted(typed, key=self._likely_order)):
            if one.value != s.UNKNOWN and seat != state.seat and not self.rules.open_values:
                raise Impossible(f"you cannot know the values of seat {number}. Leave them out.", *one.path)
            if one.value != s.UNKNOWN and one.value not in self.rules.values[:own].tolist():
                raise Impossible(f"no explorer has the value {one.value}.", *one.path)
            if one.swum and (seat != state.seat or state.decision != s.MOVE):
                raise Impossible('only your own explorers have "swum", in a "move" decision.', *one.path)
            pieces.move_explorer(state, seat * own + index, self._place(one), one.hex)
            state.remembered[state.seat, seat * own + index] = one.value
            state.swum |= one.swum << index
            state.seats[seat].saved += one.place == s.SAFE
            if state.decision in SET_UP:
                state.hexes[one.hex].last_placed = seat

    def _with_open_values(self, typed: list[TypedExplorer], number: int) -> list[TypedExplorer]:
        """All need their values, but for the lost, who have those that are left over."""
        values = Counter(self.rules.values[: self.rules.own_explorers].tolist())
        left = values.copy()
        for one in typed:
            left[one.value] -= 1
            if one.value == s.UNKNOWN and one.place != s.LOST:
                raise Impossible('with open_values every explorer needs its value, as in "6 G4".', *one.path)
            if left[one.value] < 0 < values[one.value]:
                raise Impossible(
                    f"seat {number} has too many explorers of value {one.value}: "
                    f"a player has {values[one.value]}.",
                    *one.path,
                )
        spare = left.elements()
        return [replace(one, value=next(spare)) if one.value == s.UNKNOWN else one for one in typed]

    def _place(self, one: TypedExplorer) -> int:
        here = self.state.hexes[one.hex]
        if one.place == s.ABOARD:
            if here.boat == s.NONE:
                self._add_boat(one.hex, one.path)
            if not here.free_seats:
                seats = counted(self.rules.boat_seats, "seat")
                raise Impossible(
                    f"too many are in the boat at {self.name(one.hex)}, which has {seats}.", *one.path
                )
        return one.place or (s.SWIMMING if here.terrain == s.SEA else s.ON_LAND)

    def remember_values(self) -> None:
        state, position, own = self.state, self.position, self.rules.own_explorers
        first, picked = state.seat * own, state.seats[state.seat].picked
        values, placed = (
            self.rules.values[:own].tolist(),
            state.remembered[state.seat, first : first + picked].tolist(),
        )
        if position.placing is not None:
            placed[-1] = position.placing
        known = Counter(value for value in [*placed, *(position.unplaced or ())] if value != s.UNKNOWN)
        for value in known - Counter(values):
            raise Impossible(
                f"you have {counted(known[value], 'explorer')} of value {value}, "
                f"but a player has {values.count(value)}.",
                *("seat", position.you, "explorers"),
            )
        unplaced = position.unplaced
        if unplaced is None:
            unplaced = tuple((Counter(values) - known).elements()) if picked < own else ()
        if len(unplaced) != own - picked:
            raise Impossible(
                f'"unplaced" must list the values of your {own - picked} unplaced explorers.', "unplaced"
            )
        state.remembered[state.seat, first : first + picked] = placed
        clear(state.to_pick[state.seat])
        state.to_pick[state.seat, : len(unplaced)] = sorted(unplaced, reverse=True)

    def fill_hand(self, number: int) -> None:
        state, typed, seat = self.state, self.position.seat[number], self.state.seats[number - 1]
        for land, back, path in read_hand(typed.tiles, "seat", number, "tiles"):
            if number == self.position.you and back is None:
                raise Impossible('name the back of each of your tiles, as in "dolphin, wind".', *path)
            if number != self.position.you and back is not None:
                raise Impossible(
                    f"you cannot know the backs of seat {number}. Give their number or terrains.", *path
                )
            if back is not None and not is_kept(back):
                how = "is shown to all" if back == s.BLANK else "acts at once"
                raise Impossible(f"a {back_name(back)} tile {how}, and is never held.", *path)
            if seat.hand_size == self.sunk:
                raise Impossible(
                    f"only {counted(self.sunk, 'tile')} can be in hands: no more have sunk.", *path
                )
            if back is not None:
                state.hands[number - 1, land, back] += 1
            seat.held[land] += 1
            seat.hand_size += 1
        if len(typed.attacks) not in (0, state.players):
            raise Impossible('"attacks" needs a number for each seat.', "seat", number, "attacks")
        seat.attacks[: len(typed.attacks)] = typed.attacks

    def find_decision(self) -> None:
        if self.state.decision in SET_UP:
            self._check_set_up()
        else:
            self._find_turn()
            self._begin_decision()

    def _check_set_up(self) -> None:
        """S4, S5."""
        state, rules, players = self.state, self.rules, self.state.players
        placed = [piece for piece in state.explorers if piece.place != s.UNPLACED]
        if any(piece.place != s.ON_LAND for piece in placed):
            raise Impossible("in the set-up every explorer stands on a tile.", "seat")
        if any(not rules.empty_board[one.hex].creatures[one.kind] for one in state.creatures):
            raise Impossible(
                "in the set-up the only creatures are the serpents, where they start.", "creatures"
            )
        if (len(placed) == state.explorer_count) != (state.decision == s.MOOR):
            raise Impossible(
                'the decision is "moor" once all explorers are placed, and no sooner.', "decision"
            )
        most = rules.boat_count - 1 if state.decision == s.MOOR else 0
        if state.boat_count > most:
            raise Impossible(
                f"at this point of the set-up no boat is to be moored after {max(most, 0)}.", "boats"
            )
        for boat in state.boats:
            if boat.hex not in rules.berths[: rules.berth_count].tolist():
                raise Impossible(f"{self.name(boat.hex)} is not beside a tile, or has a serpent.", "boats")
        steps = rules.boat_order[state.boat_count] if state.decision == s.MOOR else len(placed)
        state.setup_first = placer(state, state.seat, -(int(steps) % players))
        turns = [placer(state, state.setup_first, step % players) for step in range(len(placed))]
        if Counter(turns) != Counter(piece.owner for piece in placed):
            raise Impossible(
                "the seats place in turn, so these numbers of explorers do not make it yours.", "you"
            )
        self._check_setup_first("you")
        self._check_sharing([(piece.hex, piece.owner) for piece in placed], turns)

    def _check_setup_first(self, key: str) -> None:
        first, players = self.state.setup_first + 1, self.state.players
        if self.rules.setup_step < 0 and first != players:
            raise Impossible(
                f'with setup_start = "last" seat {players} begins the set-up, but here seat {first} did.', key
            )

    def _check_sharing(self, placed: list[tuple[int, int]], turns: list[int]) -> None:
        """S4: tiles are shared only once none is empty, by two of different colours."""
        standing, tiles = Counter(at for at, _ in placed), self.rules.tile_count
        alone = Counter(owner for at, owner in placed if standing[at] == 1)
        if (
            len(set(placed)) < len(placed)
            or max(standing.values(), default=0) > 2
            or len(standing) != min(len(placed), tiles)
            or alone - Counter(turns[:tiles])
        ):
            raise Impossible(
                "in the set-up a tile is shared only once none is empty, by two colours.", "seat"
            )

    def _find_turn(self) -> None:
        """Every turn sinks a tile, so the island says whose turn it is."""
        state, players, you = self.state, self.state.players, self.position.you
        state.setup_first = (self.position.setup_first or (1 if self.rules.setup_step > 0 else players)) - 1
        if state.setup_first >= players:
            raise Impossible(f"there are only {players} seats.", "setup_first")
        self._check_setup_first("setup_first")
        state.turn = self.sunk + (state.decision <= s.SINK and not state.ending)
        if state.turn == 0:
            raise Impossible("this decision follows a sinking, but no tile has sunk.", "decision")
        state.mover = mover_of(state, state.turn)
        if state.ending:
            wait = turns_until(state, state.seat)
            if not self.rules.finish_round or wait > -state.turn % players:
                raise Impossible(
                    "a last turn needs finish_round, and a seat that is a turn short.", "last_turn"
                )
            state.turn, state.mover = state.turn + wait, state.seat
        elif self.sunk == self.rules.tile_count and state.decision != s.RESCUE:
            raise Impossible(
                "no tile is left, so the game is over. Give each beach, forest and mountain that stands."
            )
        if state.decision == s.REPEL and state.mover == state.seat:
            raise Impossible("this is your own turn, and only other players repel.", "you")
        if state.decision != s.REPEL and state.mover != state.seat:
            raise Impossible(
                f"with {counted(self.sunk, 'tile')} sunk this is turn {state.turn}, which is seat "
                f"{state.mover + 1}'s and not seat {you}'s. Seat 1 is whoever took the first turn.",
                "you",
            )

    def _begin_decision(self) -> None:
        state, position = self.state, self.position
        if position.playing is not None:
            state.tile = s.BACKS.index(position.playing)
        if position.rolled is not None:
            state.rolled = s.CREATURES.index(position.rolled)
        if position.at is not None:
            state.focus = hex_number(self.board, position.at, "at")
        here = state.hexes[state.focus]
        if position.tiles_played:
            self._count_tiles_played(position.tiles_played)
        if state.decision == s.MOVE:
            self._count_moves()
        elif state.decision == s.RESCUE and not here.swimmers > here.free_seats > 0:
            raise Impossible(
                f"{self.name(state.focus)} needs a boat with fewer free seats than swimmers.", "at"
            )
        elif state.decision == s.REPEL:
            self._begin_repel(here)

    def _count_tiles_played(self, played: int) -> None:
        """S6."""
        state, most = self.state, self.rules.tiles_per_turn
        if played >= most:
            raise Impossible(
                f"a turn allows {counted(most, 'tile')} (tiles_per_turn), so none follows after {played}.",
                "tiles_played",
            )
        if played + (state.decision == s.TARGET) + sum(seat.hand_size for seat in state.seats) > self.sunk:
            raise Impossible(
                f"only {counted(self.sunk, 'tile')} can be played or held: no more have sunk.", "tiles_played"
            )
        state.tiles_played = played

    def _count_moves(self) -> None:
        """S7."""
        state, typed, moves = self.state, self.position.moves_left, turn_moves(self.state)
        turn = "a turn" if moves == self.rules.moves else "your first turn"
        if moves == 0:
            raise Impossible(f'{turn} has no moves, so it has no "move" decision.', "decision")
        state.moves_left = moves if typed is None else typed
        if not 1 <= state.moves_left <= moves - state.swum.bit_count():
            raise Impossible(
                f"{turn} has {counted(moves, 'move')}, and each swim took one. "
                '"moves_left" must be what remains, and at least 1.',
                "moves_left",
            )

    def _begin_repel(self, here: s.Hex) -> None:
        """S15."""
        state, name = self.state, self.name(self.state.focus)
        if state.rolled == s.SERPENT:
            raise Impossible("a serpent cannot be repelled.", "rolled")
        creature, back = (
            s.CREATURES[state.rolled],
            s.REPEL_SHARK if state.rolled == s.SHARK else s.REPEL_WHALE,
        )
        if here.creatures[state.rolled] != 1:
            raise Impossible(f'"creatures" must have the one {creature} that attacks in {name}.', "at")
        if not state.hand[:, back].any():
            raise Impossible(f"you hold no {back_name(back)} tile.", "seat", self.position.you, "tiles")
        if state.rolled == s.WHALE:
            if not (
                pieces.holds(state, state.focus, s.HAS_CREW)
                and pieces.controlled_by(state.boats[here.boat], state.seat)
            ):
                raise Impossible(f"you control no occupied boat in {name}.", "at")
        elif (state.seat, s.SWIMMING, state.focus) not in (
            (e.owner, e.place, e.hex) for e in state.explorers
        ):
            raise Impossible(f"you have no swimmer in {name}.", "at")
        state.attacker = [(one.kind, one.hex) for one in state.creatures].index((state.rolled, state.focus))

    def check_attacks(self) -> None:
        """S11."""
        state = self.state
        for index, one in enumerate(state.creatures):
            here = state.hexes[one.hex]
            swimmer = here.swimmers and one.kind != s.WHALE
            if index != state.attacker and (
                swimmer or (pieces.holds(state, one.hex, s.HAS_CREW) and one.kind != s.SHARK)
            ):
                raise Impossible(
                    f"the {s.CREATURES[one.kind]} in {self.name(one.hex)} would already have attacked the "
                    f"{'swimmer' if swimmer else 'occupied boat'} there.",
                    "creatures",
                )
