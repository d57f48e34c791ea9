"""The rules of Gisborne, numbered as in docs/gisborne.md. `options.py` says what may be chosen."""

from __future__ import annotations

from ...engine.scoring import note_standings
from ...kernels.chance import random_below, subkey, take_random
from ...kernels.kernel import assign, clear, inline, kernel, lowest_bit, tell
from ...kernels.lanes import add_counts
from .state import BEACH, BOX, DISCARD, HIGHEST, JETTY, LOWEST, PLAY, WOLF, Event, Option, Seat, State, View


@inline
def seed_chance(state: State, key: int) -> None:
    state.card_rng.state = subkey(key, 0)
    state.tile_rng.state = subkey(key, 1)
    state.chip_rng.state = subkey(key, 2)
    state.jetty_rng.state = subkey(key, 3)


@kernel
def set_up(state: State, key: int) -> None:
    seed_chance(state, key)
    _set_up_course(state)
    _set_up_cards(state)
    for seat in range(state.players):
        clear(state.seats[seat])
        state.seats[seat].rank = state.order[seat] = state.turn_order[seat] = seat  # G3
        draw(state, seat, state.settings.start_hand)  # G4
    for seat in range(state.players):  # last, so that the rest of the deal is the same with and without
        draw(state, seat, state.settings.extra_cards[seat])
    state.round = state.settlements = state.turn_refill = 0
    _begin_round(state)
    if state.settings.jetty_by_lot:
        _line_up(state)
        assign(state.turn_order, state.order)
        if not state.settings.shortest_first:
            tell(Event.LINE_UP, 0)


@kernel
def _line_up(state: State) -> int:
    """G3: order the pawns on the jetty by lot, then by the distance played. Returns the first one's rank."""
    order, seats, first = state.order, state.seats, state.players
    while first > 0 and seats[order[first - 1]].space == 0:
        first -= 1
    for rank in range(first + 1, state.players):
        other = first + random_below(state.jetty_rng, rank - first + 1)
        order[rank], order[other] = order[other], order[rank]
    for rank in range(first + 1, state.players):
        seat, at = order[rank], rank
        while at > first and seats[order[at - 1]].last_play.distance > seats[seat].last_play.distance:
            order[at] = order[at - 1]
            at -= 1
        order[at] = seat
    for rank in range(first, state.players):
        seats[order[rank]].rank = rank
    return first


@kernel
def _set_up_course(state: State) -> None:
    """G1, G2: the jetty and the start tile, with its chip."""
    rules = state.settings
    clear(state.tile_laid)
    clear(state.chip_seen)
    for tile in range(rules.tile_count - 2):
        state.unlaid[tile] = tile + 1
    for chip in range(rules.chip_count):
        state.stack[chip] = chip
    state.tiles_to_come = rules.tile_count - 1 - rules.removed
    state.chips_in_stack = rules.chip_count
    state.space_count = 1
    state.rivers_laid = state.swept = 0
    state.reached_beach = False
    _reset_space(state, 0, JETTY)
    lay_tile(state, 0)
    state.spaces[1 + rules.tiles[0].map_space].chip = rules.start_chip


@inline
def _set_up_cards(state: State) -> None:
    assign(state.deck, state.full_deck)
    state.deck_size, state.discard_size = state.settings.card_count, 0
    clear(state.discards)
    clear(state.hands)
    clear(state.boxes)


@inline
def _reset_space(state: State, index: int, terrain: int) -> None:
    space = state.spaces[index]
    clear(space)
    space.terrain, space.rivers = terrain, state.rivers_laid


@inline
def apply(state: State, option: Option) -> None:
    seat = state.seat
    if state.decision == PLAY:
        assign(state.secret_plays[seat], option)
        state.to_choose &= ~(1 << seat)
        if state.to_choose:
            state.seat = lowest_bit(state.to_choose)
            return
        _reveal(state)
    elif state.decision == DISCARD:
        _discard(state, seat, option.kind)
        if _over_river_limit(state, seat):
            return
        _arrive(state, seat)
        state.turn += 1
    else:
        _take_bonus(state, seat, option.cards)
    if (state.decision == BOX or _take_turns(state)) and _settle(state):
        _end_round(state)


@inline
def _begin_round(state: State) -> None:
    """G5: all choose at once, so nobody's choice is in the view until the last has chosen."""
    state.round += 1
    state.decision, state.seat, state.turn, state.due = PLAY, 0, 0, 0
    state.to_choose = (1 << state.players) - 1
    tell(Event.ROUND)


@inline
def _reveal(state: State) -> None:
    """G6: the plays go on the table, and the order of turns is fixed."""
    for seat in range(state.players):
        play, player, hand = state.secret_plays[seat], state.seats[seat], state.hands[seat]
        assign(player.last_play, play)
        player.to_move = True
        player.hand_size -= play.cards
        add_counts(hand, play.counts, -1)
    if state.settings.shortest_first and state.seats[state.order[state.players - 2]].space == 0:
        first = _line_up(state)
        tell(Event.LINE_UP, first)
    assign(state.turn_order, state.order)


@inline
def _take_turns(state: State) -> bool:
    """G6: carry out the plays, front pawn first. False if a river stops this for a discard."""
    while state.turn < state.players:
        seat = state.turn_order[state.turn]
        player = state.seats[seat]
        player.to_move = False
        state.turn_refill = player.last_play.refill
        if player.last_play.cards == 0:
            _camp(state, seat)
        else:
            _discard_play(state, player.last_play)
            tell(Event.MOVE, seat)
            if player.last_play.distance == 0:
                _refill(state, seat)
            elif _move(state, seat) and _over_river_limit(state, seat):
                state.decision, state.seat = DISCARD, seat
                return False
            else:
                _arrive(state, seat)
        state.turn += 1
    state.turn = 0
    return True


@inline
def _camp(state: State, seat: int) -> None:
    """G7: nothing on the space takes effect."""
    state.tally.camps += 1
    state.tally_by_seat[seat].camps += 1
    tell(Event.CAMP, seat)
    _refill(state, seat)


@inline
def _discard_play(state: State, play: Option) -> None:
    """G8."""
    add_counts(state.discards, play.counts, 1)
    state.discard_size += play.cards


@inline
def _move(state: State, seat: int) -> bool:
    """G8, G9: move the whole distance, then bumps and shortcuts. True if a river was crossed."""
    player = state.seats[seat]
    start = state.spaces[player.space]
    start.occupied = False
    at = _reach(state, player.space + player.last_play.distance)
    while True:
        if state.spaces[at].occupied:
            state.tally.bumps += 1
            state.tally_by_seat[seat].bumps += 1
            tell(Event.BUMP, seat, at)
            at = _reach(state, at + 1)
        elif state.spaces[at].shortcut:
            state.tally.shortcuts += 1
            state.tally_by_seat[seat].shortcuts += 1
            tell(Event.SHORTCUT, seat, at)
            at += state.spaces[at].shortcut
        else:
            break
    end = state.spaces[at]
    end.occupied = end.terrain != BEACH
    state.reached_beach |= end.terrain == BEACH
    player.space = at
    overtake(state, seat)
    return end.rivers > start.rivers


@inline
def _reach(state: State, space: int) -> int:
    """G9, G10: lay tiles as far as the space. Anything past the goal tile is the beach."""
    while space >= state.space_count and state.tiles_to_come > 0:
        _lay_next_tile(state)
    return min(space, state.space_count - 1)


@kernel
def _lay_next_tile(state: State) -> None:
    """G10: a new tile's map space takes the top chip. The goal tile comes last, and the beach with it."""
    rules = state.settings
    state.tiles_to_come -= 1
    tile, first = rules.tile_count - 1, state.space_count
    if state.tiles_to_come > 0:
        tile = take_random(state.tile_rng, state.unlaid, state.tiles_to_come + rules.removed)
    lay_tile(state, tile)
    if rules.tiles[tile].map_space >= 0 and state.chips_in_stack > 0:
        chip = take_random(state.chip_rng, state.stack, state.chips_in_stack)
        state.chips_in_stack -= 1
        state.chip_seen[chip] = True
        state.spaces[first + rules.tiles[tile].map_space].chip = rules.chips[chip]
    if state.tiles_to_come == 0:
        lay_beach(state)
    tell(Event.LAY, tile, first)


@kernel
def lay_tile(state: State, index: int) -> None:
    tile, first, rivers = state.settings.tiles[index], state.space_count, state.rivers_laid
    state.tile_laid[index] = True
    state.space_count += tile.length
    for step in range(tile.length):
        space = state.spaces[first + step]
        assign(space, state.settings.layouts[tile.first + step])
        space.rivers += rivers
    state.rivers_laid += tile.rivers


@inline
def lay_beach(state: State) -> None:
    state.space_count += 1
    _reset_space(state, state.space_count - 1, BEACH)
    state.spaces[state.space_count - 1].chip = state.settings.goal_chip  # G2


@inline
def overtake(state: State, seat: int) -> None:
    """Keep the order of the race. Only the beach is shared, and there the later arrival is ahead (G19)."""
    player = state.seats[seat]
    rank = player.rank
    while rank > 0 and state.seats[state.order[rank - 1]].space <= player.space:
        passed = state.order[rank] = state.order[rank - 1]
        state.seats[passed].rank = rank
        rank -= 1
    state.order[rank] = seat
    player.rank = rank


@inline
def _over_river_limit(state: State, seat: int) -> bool:
    """G11: the camp card counts."""
    return state.seats[seat].hand_size + 1 > state.settings.river_limit


@inline
def _discard(state: State, seat: int, kind: int) -> None:
    state.hands[seat, kind] -= 1
    state.seats[seat].hand_size -= 1
    state.discards[kind] += 1
    state.discard_size += 1
    state.tally.river_discards += 1
    state.tally_by_seat[seat].river_discards += 1
    tell(Event.DISCARD, seat, kind)


@kernel
def _arrive(state: State, seat: int) -> None:
    """G12 to G15."""
    _collect_passed_chips(state, seat)
    at = state.seats[seat].space
    if state.spaces[at].chip:  # G13
        state.tally.chips_landed += 1
        state.tally_by_seat[seat].chips_landed += 1
        state.settlements += 1  # G16
        tell(Event.TAKE_CHIP, seat, at)
        _take_chip(state, seat, at)
    if state.spaces[at].terrain == WOLF:
        _meet_wolf(state, seat)
    _refill(state, seat)


@inline
def _collect_passed_chips(state: State, seat: int) -> None:
    """G12: chips behind every pawn go to the mover, rearmost first."""
    rear = state.seats[state.order[state.players - 1]].space
    for at in range(state.swept, rear):
        if state.spaces[at].chip:
            state.tally.chips_passed += 1
            state.tally_by_seat[seat].chips_passed += 1
            state.settlements += state.settings.passed_chip_settles  # G16
            tell(Event.PASS_CHIP, seat, at)
            _take_chip(state, seat, at)
    state.swept = rear


@inline
def _take_chip(state: State, seat: int, at: int) -> None:
    player, space = state.seats[seat], state.spaces[at]
    player.chips[player.chip_count] = space.chip
    player.chip_count += 1
    player.chip_points += space.chip
    space.chip = 0


@kernel
def chip_for_wolf(view: View, player: Seat) -> int:
    """Which of a seat's chips a wolf would take. It must hold one."""
    wanted, chosen = view.settings.wolf_takes, player.chip_count - 1
    for index in range(player.chip_count - 1):
        value, best = player.chips[index], player.chips[chosen]
        if (wanted == LOWEST and value < best) or (wanted == HIGHEST and value > best):
            chosen = index
    return chosen


@kernel
def _meet_wolf(state: State, seat: int) -> None:
    """G14: a pawn that ends on a wolf loses one chip."""
    player = state.seats[seat]
    if player.chip_count > 0:
        lost = chip_for_wolf(state, player)
        tell(Event.WOLF, seat, player.chips[lost])
        state.tally.chips_lost += 1
        state.tally_by_seat[seat].chips_lost += 1
        player.chip_points -= player.chips[lost]
        player.chip_count -= 1
        for index in range(lost, player.chip_count):
            player.chips[index] = player.chips[index + 1]
        player.chips[player.chip_count] = 0


@inline
def _refill(state: State, seat: int) -> None:
    """G7, G15: the play says how many, since that depends on where the turn began."""
    drawn = draw(state, seat, state.turn_refill)
    tell(Event.REFILL, seat, drawn)


@inline
def _cards_left(state: State, wanted: int) -> int:
    """G18: with the deck and the discard pile both empty, no card is drawn."""
    return min(wanted, state.deck_size + state.discard_size)


@inline
def draw(state: State, seat: int, wanted: int) -> int:
    count, hand = _cards_left(state, wanted), state.hands[seat]
    for _ in range(count):
        hand[_top_card(state)] += 1
    state.seats[seat].hand_size += count
    return count


@inline
def _top_card(state: State) -> int:
    if state.deck_size == 0:
        _reshuffle(state)
    state.deck_size -= 1
    return take_random(state.card_rng, state.deck, state.deck_size + 1)


@kernel
def _reshuffle(state: State) -> None:
    """G18: the discard pile becomes the deck."""
    size = 0
    for kind in range(state.settings.kind_count):
        for _ in range(state.discards[kind]):
            state.deck[size] = kind
            size += 1
    clear(state.discards)
    state.deck_size, state.discard_size = size, 0
    state.tally.reshuffles += 1
    tell(Event.RESHUFFLE)


@inline
def _settle(state: State) -> bool:
    """G16, G17: hold the round's settlements, front to back. False if a player must say how many to box."""
    while state.settlements > 0:
        if state.turn == 0:
            tell(Event.SETTLEMENT)
        seat = state.order[state.turn]
        state.due = _cards_left(state, state.settings.bonus[state.turn])
        if state.turn < state.players - 1:
            state.decision, state.seat = BOX, seat
            return False
        _take_bonus(state, seat, 0)
        state.settlements -= 1
        state.turn = 0
    return True


@kernel
def _take_bonus(state: State, seat: int, boxed: int) -> None:
    """G17: some of the cards due go unseen into the box, and the rest to the hand."""
    tell(Event.BONUS, seat, boxed, state.due - boxed)
    for _ in range(boxed):
        state.boxes[_top_card(state)] += 1
    state.seats[seat].boxed += boxed
    state.tally.cards_boxed += boxed
    state.tally_by_seat[seat].cards_boxed += boxed
    draw(state, seat, state.due - boxed)
    state.turn += 1


@inline
def _end_round(state: State) -> None:
    """G19, G21."""
    _follow_lead(state)
    if state.reached_beach or state.round >= state.settings.max_rounds:
        _finish(state)
    else:
        _begin_round(state)


@inline
def _follow_lead(state: State) -> None:
    """Points move only with chips, so most rounds leave the standings as they were."""
    tally, lead = state.tally, state.lead
    scorings = 1 + tally.chips_landed + tally.chips_passed + tally.chips_lost
    if scorings != lead.scorings:
        lead.scorings = scorings
        for seat in range(state.players):
            lead.points[seat] = score(state, seat)
        note_standings(lead, state.players, tally)


@inline
def score(view: View, seat: int) -> int:
    """G20: the highest wins."""
    return view.seats[seat].chip_points + view.seats[seat].boxed


@inline
def tie_break(view: View, seat: int) -> int:
    """G20: a tie goes to the pawn ahead."""
    return -view.seats[seat].rank


@inline
def points(view: View, seat: int) -> int:
    """G20: a seat's score so far, its handicap included."""
    handicap: int = view.settings.handicap[seat]
    return score(view, seat) + handicap


@kernel
def _finish(state: State) -> None:
    state.tally.rounds = state.round
    state.tally.truncated = not state.reached_beach
    state.over = True
    tell(Event.END)
