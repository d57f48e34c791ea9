"""The turns of Survive, numbered as in docs/survive.md. `options.py` says what may be chosen."""

from __future__ import annotations

from ...engine.scoring import note_standings
from ...kernels.chance import random_below
from ...kernels.kernel import inline, kernel, tell
from .helpers import is_kept, volcanoes_to_go
from .opening import call_next_boat, forget_choices, moor_boat, pick_explorer, place_explorer
from .pieces import (
    add_boat,
    add_creature,
    controlled_by,
    count_at,
    flood,
    holds,
    is_at,
    move_all,
    move_boat,
    move_creature,
    move_explorer,
    next_at,
    own_bit,
    remove_boat,
    remove_creature,
)
from .state import (
    ABOARD,
    BEACH,
    BOARD,
    CLIMB,
    CREATURE,
    DOLPHIN,
    EMBARK,
    FOREST,
    HAS_CREATURE,
    HAS_CREW,
    HAS_SWIMMER,
    LAND,
    LOST,
    MOOR,
    MOUNTAIN,
    MOVE,
    NEW_BOAT,
    NEW_SHARK,
    NEW_WHALE,
    NONE,
    NOWHERE,
    ON_LAND,
    PASS,
    PICK,
    PLACE,
    REPEL,
    REPEL_SHARK,
    REPEL_WHALE,
    RESCUE,
    ROW,
    SAFE,
    SEA,
    SERPENT,
    SHARK,
    SIDES,
    SINK,
    SWIMMING,
    TARGET,
    TILE,
    TRANSFER,
    VOLCANO,
    WALK,
    WHALE,
    WHIRLPOOL,
    WIND,
    Cause,
    Event,
    Option,
    State,
    View,
)
from .turns import mover_of, next_seat, turn_moves


@inline
def apply(state: State, option: Option) -> None:
    decision = state.decision
    if decision == MOVE:
        _make_move(state, option)
    elif decision == CREATURE:
        _steer_creature(state, option)
    elif decision == SINK:
        _sink(state, option.target)
    elif decision == PICK:
        pick_explorer(state, option)
    elif decision == PLACE:
        if place_explorer(state, option) and not call_next_boat(state):
            _begin_turn(state)
    elif decision == TILE:
        _choose_tile(state, option)
    elif decision == TARGET:
        _use_tile(state, option)
    elif decision == MOOR:
        moor_boat(state, option)
        if not call_next_boat(state):
            _begin_turn(state)
    elif decision == RESCUE:
        tell(Event.CHOICE, option.piece)
        move_explorer(state, option.piece, ABOARD, state.focus)
        _fill_new_boat(state, state.focus)
    else:
        _answer_attack(state, option)


@kernel
def _begin_turn(state: State) -> None:
    state.turn += 1
    state.seat = state.mover = mover_of(state, state.turn)
    forget_choices(state)
    state.decision = TILE
    tell(Event.TURN, state.mover)


@inline
def _choose_tile(state: State, option: Option) -> None:
    """S6: first the kind."""
    if option.action == PASS:
        _begin_moves(state)
    else:
        state.tally.tiles_played += 1
        state.tally_by_seat[state.mover].tiles_played += 1
        tell(Event.PLAY_TILE, state.seat, option.piece)
        _give_up_tile(state, state.seat, option.piece)
        state.decision, state.tile = TARGET, option.piece


@kernel
def _give_up_tile(state: State, seat: int, back: int) -> None:
    """Of equal tiles, that of the lowest terrain goes."""
    terrain = BEACH
    while state.hands[seat, terrain, back] == 0:
        terrain += 1
    state.hands[seat, terrain, back] -= 1
    state.seats[seat].held[terrain] -= 1
    state.seats[seat].hand_size -= 1
    state.seen[terrain, back] += 1


@kernel
def _use_tile(state: State, option: Option) -> None:
    """S6: then the piece and its destination. It costs no move and is nobody's swim."""
    tell(Event.CHOICE, option.piece, option.target)
    if state.tile == DOLPHIN:
        move_explorer(state, option.piece, SWIMMING, option.target)
    elif state.tile == WIND:
        move_boat(state, option.piece, option.target)
    else:
        move_creature(state, option.piece, option.target)
    _attack(state, option.target)
    state.tile = NONE
    state.tiles_played += 1
    if state.tiles_played < state.settings.tiles_per_turn:
        state.decision = TILE
    else:
        _begin_moves(state)


@inline
def _is_on_the_board(state: State, seat: int) -> bool:
    groups = state.seats[seat].groups
    return bool(groups[ON_LAND] | groups[SWIMMING] | groups[ABOARD])


@inline
def _begin_moves(state: State) -> None:
    """S7: a player with no explorer on the board skips the step."""
    moves = turn_moves(state)
    state.tiles_played = 0
    if moves > 0 and _is_on_the_board(state, state.mover):
        state.decision, state.moves_left = MOVE, moves
    else:
        _end_moves(state)


@inline
def _make_move(state: State, option: Option) -> None:
    """S7."""
    if option.action != PASS:
        tell(Event.CHOICE, option.piece, option.target, option.action)
        if option.action == ROW:
            move_boat(state, option.piece, option.target)
        else:
            _move_one_explorer(state, option.action, option.piece, option.target)
        _attack(state, option.target)
        state.moves_left -= 1
    if option.action == PASS or state.moves_left == 0:
        _end_moves(state)


@inline
def _move_one_explorer(state: State, action: int, explorer: int, to: int) -> None:
    is_swim = (action != WALK) & (action != EMBARK) & (action != TRANSFER)
    if action == LAND:
        is_swim = state.settings.landing_is_swim
        state.tally.saved += 1
        state.tally_by_seat[state.mover].saved += 1
        state.seats[state.mover].saved += 1
        state.lead.points[state.mover] += state.true_value[explorer]
        move_explorer(state, explorer, SAFE, state.explorers[explorer].hex)
    else:
        to_boat = (action == EMBARK) | (action == BOARD) | (action == TRANSFER)
        place = ON_LAND if state.hexes[to].terrain != SEA else ABOARD if to_boat else SWIMMING
        state.tally.climbs += action == CLIMB
        state.tally_by_seat[state.mover].climbs += action == CLIMB
        move_explorer(state, explorer, place, to)
    state.swum |= own_bit(state, explorer) * is_swim


@inline
def _end_moves(state: State) -> None:
    state.moves_left = state.swum = 0
    if state.lead.scorings != state.tally.saved + 1:
        state.lead.scorings = state.tally.saved + 1
        note_standings(state.lead, state.players, state.tally)
    if state.ending:
        _end_or_give_last_turn(state)
    else:
        state.decision = SINK


@inline
def _attack(state: State, at: int) -> None:
    """S11: called for every arrival, so the usual case, no creature, is kept apart."""
    if holds(state, at, HAS_CREATURE) & holds(state, at, HAS_SWIMMER | HAS_CREW):
        _let_creatures_attack(state, at)


@kernel
def _let_creatures_attack(state: State, at: int) -> None:
    """S11: the serpent, then the whale, then the shark. Empty boats are safe."""
    here = state.hexes[at]
    if here.creatures[SERPENT]:
        if holds(state, at, HAS_CREW):
            state.tally.lost_serpent += _lose(state, at, ABOARD, Cause.SERPENT)
            tell(Event.WRECK, at, Cause.SERPENT)
            remove_boat(state, at)
        state.tally.lost_serpent += _lose(state, at, SWIMMING, Cause.SERPENT)
    if here.creatures[WHALE] and holds(state, at, HAS_CREW):
        _capsize(state, at)
    if here.creatures[SHARK]:
        state.tally.lost_shark += _lose(state, at, SWIMMING, Cause.SHARK)


@kernel
def _capsize(state: State, at: int) -> None:
    state.tally.capsized += 1
    state.tally_by_seat[state.mover].capsized += 1
    tell(Event.CAPSIZE, at)
    for seat in range(state.players):
        state.seats[state.mover].attacks[seat] += state.boats[state.hexes[at].boat].crew[seat]
    move_all(state, at, ABOARD, SWIMMING)
    remove_boat(state, at)


@kernel
def _lose(state: State, at: int, place: int, cause: Cause) -> int:
    """Remove the swimmers or the passengers of a hex, and count them."""
    lost, explorer = count_at(state, place, at), -1
    for _ in range(lost):
        explorer = next_at(state, explorer + 1, place, at)
        tell(Event.LOSS, explorer, cause)
        owner = state.explorers[explorer].owner
        state.seats[state.mover].attacks[owner] += 1
        state.tally_by_seat[owner].lost_serpent += cause == Cause.SERPENT
        state.tally_by_seat[owner].lost_shark += cause == Cause.SHARK
        state.tally_by_seat[owner].lost_whirlpool += cause == Cause.WHIRLPOOL
        move_explorer(state, explorer, LOST, at)
    return lost


@kernel
def _sink(state: State, at: int) -> None:
    """S12, S13: the tile becomes sea, and its back takes effect."""
    terrain, back = state.hexes[at].terrain, state.back[at]
    tell(Event.SINK, at, back)
    flood(state, at)
    move_all(state, at, ON_LAND, SWIMMING)
    if is_kept(back):
        state.hands[state.mover, terrain, back] += 1
        state.seats[state.mover].held[terrain] += 1
        state.seats[state.mover].hand_size += 1
    else:
        state.seen[terrain, back] += 1
    if back == NEW_BOAT:
        add_boat(state, at)
        _fill_new_boat(state, at)
        return
    if back in (NEW_SHARK, NEW_WHALE):
        add_creature(state, SHARK if back == NEW_SHARK else WHALE, at)
        _attack(state, at)
    elif back == WHIRLPOOL:
        _whirl(state, at)
        for side in range(SIDES):
            _whirl(state, state.hexes[at].neighbours[side])
    state.ending = back == VOLCANO and volcanoes_to_go(state) <= 0
    _after_sinking(state)


@kernel
def _fill_new_boat(state: State, at: int) -> None:
    """S13: the swimmers board. If they outnumber the seats, the player picks them one at a time."""
    here = state.hexes[at]
    if here.swimmers > here.free_seats > 0:
        state.decision, state.focus = RESCUE, at
        return
    if here.free_seats > 0:
        move_all(state, at, SWIMMING, ABOARD)
    state.focus = NOWHERE
    _after_sinking(state)


@kernel
def _whirl(state: State, at: int) -> None:
    """S13: a whirlpool removes every piece from a sea hex. Explorers on a tile are out of its reach."""
    here = state.hexes[at]
    if here.swimmers:
        state.tally.lost_whirlpool += _lose(state, at, SWIMMING, Cause.WHIRLPOOL)
    if here.boat != NONE:
        state.tally.lost_whirlpool += _lose(state, at, ABOARD, Cause.WHIRLPOOL)
        tell(Event.WRECK, at, Cause.WHIRLPOOL)
        remove_boat(state, at)
    if holds(state, at, HAS_CREATURE):
        for index in range(state.creature_count - 1, -1, -1):
            if state.creatures[index].hex == at:
                tell(Event.SWALLOW, at, state.creatures[index].kind)
                remove_creature(state, index)


@kernel
def _after_sinking(state: State) -> None:
    """S14: roll the die, unless the island is gone (S16)."""
    state.ending |= state.tiles_left[BEACH] + state.tiles_left[FOREST] + state.tiles_left[MOUNTAIN] == 0
    if state.ending:
        _end_or_give_last_turn(state)
        return
    die = state.settings.die
    face = random_below(state.die_rng, die[SERPENT] + die[SHARK] + die[WHALE])
    state.rolled = SERPENT + (face >= die[SERPENT]) + (face >= die[SERPENT] + die[SHARK])
    state.decision = CREATURE
    tell(Event.ROLL, state.rolled)


@kernel
def _steer_creature(state: State, option: Option) -> None:
    """S14."""
    if option.action == PASS:
        _begin_turn(state)
        return
    tell(Event.CHOICE, option.piece, option.target)
    move_creature(state, option.piece, option.target)
    state.attacker, state.focus = option.piece, option.target
    _ask_next_defender(state)


@inline
def _repelling_tile(state: State) -> int:
    return REPEL_SHARK if state.rolled == SHARK else REPEL_WHALE


@kernel
def _may_repel(state: State, seat: int) -> bool:
    """S15: it takes the tile, and a swimmer under the shark or control of the boat under the whale."""
    hand, back, here = state.hands[seat], _repelling_tile(state), state.hexes[state.focus]
    if hand[BEACH, back] + hand[FOREST, back] + hand[MOUNTAIN, back] == 0:
        return False
    if state.rolled == WHALE:
        return controlled_by(state.boats[here.boat], seat)
    own, swimmers = state.settings.own_explorers, 0
    for explorer in range(seat * own, (seat + 1) * own):
        swimmers += is_at(state, explorer, SWIMMING, state.focus)
    return swimmers > 0


@kernel
def _ask_next_defender(state: State) -> None:
    """S15: ask the others clockwise. If nobody repels the creature, it attacks."""
    seat = next_seat(state, state.seat, 1)
    if holds(state, state.focus, HAS_SWIMMER * (state.rolled == SHARK) | HAS_CREW * (state.rolled == WHALE)):
        while seat != state.mover:
            if _may_repel(state, seat):
                state.decision, state.seat = REPEL, seat
                return
            seat = next_seat(state, seat, 1)
    _attack(state, state.focus)
    _begin_turn(state)


@kernel
def _answer_attack(state: State, option: Option) -> None:
    """S15: the first who repels gives up the tile, and the creature leaves the game."""
    tell(Event.REPEL, state.seat, option.action != PASS, state.focus)
    if option.action == PASS:
        _ask_next_defender(state)
        return
    state.tally.repels += 1
    state.tally_by_seat[state.seat].repels += 1
    _give_up_tile(state, state.seat, _repelling_tile(state))
    remove_creature(state, state.attacker)
    _begin_turn(state)


@kernel
def _end_or_give_last_turn(state: State) -> None:
    """S16: with `finish_round`, the seats that are a turn short play a tile and move once more."""
    if state.settings.finish_round and state.turn % state.players:
        _begin_turn(state)
    else:
        _finish(state)


@kernel
def _finish(state: State) -> None:
    for explorer in state.explorers:
        state.tally.lost_volcano += explorer.place < SAFE
        state.tally_by_seat[explorer.owner].lost_volcano += explorer.place < SAFE
    state.tally.turns, state.over = state.turn, True
    for seat in range(state.players):
        if _is_on_the_board(state, seat):
            tell(Event.STRAND, seat)
    tell(Event.END)


@inline
def score(state: State, seat: int) -> int:
    """S16: safe explorers score their values."""
    own, points = state.settings.own_explorers, 0
    for explorer in range(seat * own, (seat + 1) * own):
        points += state.true_value[explorer] * (state.explorers[explorer].place == SAFE)
    return points


@inline
def tie_break(view: View, seat: int) -> int:
    """S16: by default it is the same for all, and tied players share the win."""
    rules = view.settings
    return rules.tie_by_seat * seat + rules.tie_by_saved * view.seats[seat].saved
