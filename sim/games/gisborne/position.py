"""A position of Gisborne as a player types it: from the file's keys to a view, and back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Final, Literal

from pydantic import Field

from ...engine import position as p
from ...engine.position import Count, Impossible, SeatNumber, Words
from ...kernels.kernel import assign, clear
from ...names import quoted
from ...words import counted
from . import rules, state as s
from .helpers import unseen_cards
from .limits import MAX_CHIP_VALUE
from .notation import cards_in_words
from .position_course import laid_tiles, lay_course
from .settings import GisborneSettings
from .state import Option, State, View
from .view import show

Chip = Annotated[int, Field(ge=1, le=MAX_CHIP_VALUE)]
KEYS_OF_DECISIONS: Final = {"settlements": ("discard", "box")}


class Player(p.Part):
    space: Count | Literal["jetty", "beach"]
    cards: Count | None = None
    boxed: Count = 0
    chips: tuple[Chip, ...] = ()
    played: Words = ()
    played_from: Literal["plain", "village", "swamp"] = "plain"
    waiting: bool = False


class Position(p.Position):
    decision: Literal["play", "discard", "box"] = "play"
    round: Annotated[int, Field(ge=1)] = 1
    hand: Words
    tiles: Words = ()
    chips: Mapping[int, Chip] = {}
    lost_chips: tuple[Chip, ...] = ()
    discards: Words | None = None
    deck: Count | None = None
    settlements: Count | None = None
    order: tuple[SeatNumber, ...] | None = None
    seat: Mapping[int, Player]


def build(state: State, position: Position, settings: GisborneSettings) -> None:
    position.keep_to(position.decision, KEYS_OF_DECISIONS)
    if position.round > settings.max_rounds:
        raise Impossible(f"the game stops after round {settings.max_rounds:,} (max_rounds).", "round")
    rules.set_up(state, 0)
    state.seat, state.round = position.you - 1, position.round
    state.decision = s.DECISIONS.index(position.decision)
    lay_course(state, position.tiles, settings)
    _stand_pawns(state, position)
    _rank_pawns(state, position)
    _lay_chips(state, position)
    _count_chips(state, position)
    _reveal_plays(state, position)
    _check_shortest_first(state)
    _count_cards(state, position)
    _check_decision(state, position)


def _stand_pawns(state: State, position: Position) -> None:
    last = state.space_count - 1
    for number, player in position.seat.items():
        path = ("seat", number, "space")
        if player.space == "beach" and state.tiles_to_come:
            raise Impossible(f'seat {number} is on the beach, but "tiles" does not end with "goal".', *path)
        at = player.space if isinstance(player.space, int) else last * (player.space == "beach")
        if at > last:
            raise Impossible(f"seat {number} is on space {at}, but the laid tiles end at {last}.", *path)
        space = state.spaces[at]
        if space.occupied:
            raise Impossible(f"two pawns are on space {at}. Only the jetty and the beach are shared.", *path)
        if space.shortcut:
            raise Impossible(f"space {at} is a shortcut's entrance, where no pawn stays.", *path)
        if space.terrain == s.BEACH and state.decision == s.PLAY:
            raise Impossible(f"seat {number} is on the beach, so there is no further round.", *path)
        space.occupied = space.terrain not in (s.JETTY, s.BEACH)
        state.reached_beach |= space.terrain == s.BEACH
        state.seats[number - 1].space = at


def _on_beach(view: View) -> list[int]:
    return [n for n, player in enumerate(view.seats) if view.spaces[player.space].terrain == s.BEACH]


def _by_lot(view: View) -> int:
    """The pawns on the jetty, unless their seats give their order."""
    return sum(player.space == 0 for player in view.seats) * view.settings.jetty_by_lot


def _rank_pawns(state: State, position: Position) -> None:
    """G3, G19: the spaces say who is ahead, except on the beach, and on a jetty that is ordered by lot."""
    order = sorted(range(state.players), key=lambda seat: -state.seats[seat].space)
    ashore, by_lot = len(_on_beach(state)), _by_lot(state)
    if position.order is not None:
        given = [number - 1 for number in position.order]
        fixed = slice(ashore, state.players - by_lot)
        same_ashore = sorted(given[:ashore]) == sorted(order[:ashore])
        if sorted(given) != sorted(order) or given[fixed] != order[fixed] or not same_ashore:
            example = [seat + 1 for seat in order]
            raise Impossible(f'"order" must list the seats from front to back, such as {example}.', "order")
        order = given
    elif ashore > 1 or (by_lot > 1 and not (state.settings.shortest_first and state.decision == s.PLAY)):
        where = "beach" if ashore > 1 else "jetty"
        raise Impossible(
            f'several pawns are on the {where}: give "order", the seats from front to back.', "seat"
        )
    for rank, seat in enumerate(order):
        state.order[rank], state.seats[seat].rank = seat, rank


def _lay_chips(state: State, position: Position) -> None:
    # At a river the mover has arrived, and has yet to collect.
    mover = state.seat if state.decision == s.DISCARD else None
    settled = [player.space for seat, player in enumerate(state.seats) if seat != mover]
    rear = min(settled) if mover is None else 0
    for at, space in enumerate(state.spaces):
        space.chip = state.settings.goal_chip * (space.terrain == s.BEACH and at not in settled)
    maps = [at for at, space in enumerate(state.spaces) if space.terrain == s.MAP]
    for at, value in position.chips.items():
        if at not in maps:
            raise Impossible(f"a chip lies only on a map space. Those laid are {maps}.", "chips", at)
        if at in settled or at < rear:
            where = "under a pawn" if at in settled else "behind every pawn"
            raise Impossible(f"the chip on space {at} is {where}, so it would have been taken.", "chips", at)
        state.spaces[at].chip = value


def _count_chips(state: State, position: Position) -> None:
    settings, ashore = state.settings, state.tiles_to_come == 0
    held = [chip for player in position.seat.values() for chip in player.chips]
    out = Counter([*held, *position.lost_chips, *(space.chip for space in state.spaces if space.chip)])
    fixed = Counter([settings.start_chip, *[settings.goal_chip] * ashore])
    stack = settings.chips[: settings.chip_count].tolist()
    for value in out - fixed - Counter(stack):
        raise Impossible(
            f"{counted(out[value], 'chip')} of {counted(value, 'point')} cannot be out: "
            f"so far the game has only {fixed[value] + stack.count(value)}.",
            "chips",
        )
    from_stack, drawn = out - fixed, settings.chip_count - state.chips_in_stack
    if from_stack.total() > drawn:
        raise Impossible(
            f"{counted(from_stack.total(), 'chip')} of the stack cannot be out: "
            f"the laid tiles have brought only {drawn}.",
            "chips",
        )
    for index, value in enumerate(stack):
        state.chip_seen[index] = from_stack[value] > 0
        from_stack[value] -= 1
    for number, player in position.seat.items():
        seat = state.seats[number - 1]
        seat.chip_count, seat.chip_points = len(player.chips), sum(player.chips)
        seat.chips[: seat.chip_count] = player.chips


def read_cards(view: View, texts: Words, *path: str | int) -> list[int]:
    """How many of each kind."""
    kinds = [(kind.colour, kind.value) for kind in view.settings.kinds]
    counts = [0] * len(kinds)
    for colour, values, where in p.groups(texts, s.COLOURS, "bronze 1 1 2, gold 4", *path):
        for word in values or [""]:
            if (kind := (colour, p.number_in(word) or 0)) not in kinds:
                name, known = s.COLOURS[colour], [value for each, value in kinds if each == colour]
                raise Impossible(f"there is no card {quoted(f'{name} {word}')}: {name} has {known}.", *where)
            counts[kinds.index(kind)] += 1
    for index, (count, card) in enumerate(zip(counts, view.settings.kinds, strict=True)):
        if count > card.count:
            raise _too_many(view, index, count, *path)
    return counts


def _too_many(view: View, kind: int, count: int, *path: str | int) -> Impossible:
    name, have = cards_in_words(view, [0] * kind + [1]), view.settings.kinds[kind].count
    return Impossible(f"{count:,} cards are {name}, but the game has only {have}.", *path)


def _write_play(view: View, play: Option, counts: Sequence[int], terrain: int, *path: str | int) -> None:
    """G5, G8, G15."""
    settings = view.settings
    kinds = [(kind, count) for kind, count in zip(settings.kinds, counts, strict=False) if count]
    colours = {kind.colour for kind, _ in kinds}
    if sum(counts) > settings.max_play:
        raise Impossible(f"a play has at most {counted(settings.max_play, 'card')}.", *path)
    if len(colours) > 1 and terrain != s.VILLAGE:
        raise Impossible(
            'colours mix only from a village. After the move, say played_from = "village".', *path
        )
    if not kinds:
        assign(play, settings.camp)
        return
    play.counts[: len(counts)] = counts
    play.cards, play.total = sum(counts), sum(kind.value * count for kind, count in kinds)
    play.colour = s.MIXED if len(colours) > 1 else min(colours)
    play.distance = play.total // (settings.swamp_divisor if terrain == s.SWAMP else 1)
    play.refill = settings.village_refill if terrain == s.VILLAGE else settings.refill[play.colour]


def _reveal_plays(state: State, position: Position) -> None:
    for number, player in position.seat.items():
        seat, path = state.seats[number - 1], ("seat", number, "played")
        at_river = state.decision == s.DISCARD and number == position.you
        if player.waiting and (state.decision != s.DISCARD or at_river or number - 1 in _on_beach(state)):
            raise Impossible(
                'only a rival who has yet to move, in a "discard" decision, is "waiting".',
                "seat",
                number,
                "waiting",
            )
        if (player.waiting or at_river) and not player.played:
            raise Impossible(f'seat {number} needs "played": the cards that it revealed, or "camp".', *path)
        if player.played:
            camped = [word for word, _ in p.words(player.played)] == ["camp"]
            began = {"plain": s.PLAIN, "village": s.VILLAGE, "swamp": s.SWAMP}[player.played_from]
            terrain = state.spaces[seat.space].terrain if player.waiting else began
            _write_play(
                state,
                seat.last_play,
                [] if camped else read_cards(state, player.played, *path),
                terrain,
                *path,
            )
        seat.to_move = player.waiting


def _check_shortest_first(view: View) -> None:
    """G3. Whoever is still on the jetty after a turn has camped."""
    players = [view.seats[seat] for seat in view.order[: view.players]]
    distances = [player.last_play.distance * player.to_move for player in players if player.space == 0]
    if view.settings.shortest_first and distances != sorted(distances):
        raise Impossible('on the jetty the shorter play is ahead, and "order" must say so.', "order")


def _count_cards(state: State, position: Position) -> None:
    hand, discards = (
        read_cards(state, position.hand, "hand"),
        read_cards(state, position.discards or (), "discards"),
    )
    clear(state.hands)
    state.hands[state.seat, : len(hand)], state.discards[: len(discards)] = hand, discards
    show(state)
    for index, kind in enumerate(state.settings.kinds):
        if (unseen := unseen_cards(state, index)) < 0:
            raise _too_many(state, index, kind.count - unseen, "hand")
    for number, player in position.seat.items():
        seat, path = state.seats[number - 1], ("seat", number, "cards")
        if number == position.you and player.cards not in (None, sum(hand)):
            raise Impossible(f'"cards" is {player.cards}, but "hand" has {sum(hand)} movement cards.', *path)
        if number != position.you and player.cards is None:
            raise Impossible(f'seat {number} needs "cards": how many movement cards it holds.', *path)
        seat.hand_size, seat.boxed = sum(hand) if player.cards is None else player.cards, player.boxed
    held = sum(seat.hand_size + seat.boxed + seat.last_play.cards * seat.to_move for seat in state.seats)
    total = state.settings.card_count
    if (deck := total - held - sum(discards)) < 0:
        raise Impossible(
            f"the hands, boxes and discards hold {total - deck:,} cards, but the game has {total}.", "seat"
        )
    if position.deck is not None and position.deck > deck:
        raise Impossible(f'"deck" is {position.deck}, but only {deck} cards are left for it.', "deck")
    # What is neither named nor in the deck is in the discard pile, for `fill_gaps` to draw.
    state.deck_size = deck if position.deck is None else position.deck
    state.discard_size = total - held - state.deck_size


def _check_decision(state: State, position: Position) -> None:
    you, settings = state.seats[state.seat], state.settings
    state.settlements = int(state.decision == s.BOX) if position.settlements is None else position.settlements
    if not (state.decision == s.BOX) <= state.settlements <= settings.chip_count + 2:
        raise Impossible('"settlements" counts one for each chip taken in this round.', "settlements")
    if state.decision == s.BOX:
        if you.rank == state.players - 1:
            raise Impossible("you are last, and the last player boxes nothing.", "decision")
        state.turn = you.rank
        state.due = min(settings.bonus[you.rank], state.deck_size + state.discard_size)
    elif state.decision == s.DISCARD:
        if not state.spaces[you.space].rivers or not you.last_play.distance:
            raise Impossible("you discard only after a move over a river.", "decision")
        if you.hand_size < settings.river_limit:
            raise Impossible(f"your hand is within the river's limit of {settings.river_limit}.", "hand")
        order = state.order[: state.players].tolist()
        turns = sorted(order, key=lambda seat: 2 * state.seats[seat].to_move + (seat == state.seat))
        state.turn_order[: state.players] = turns
        state.turn, state.turn_refill = turns.index(state.seat), you.last_play.refill


def _describe_player(view: View, number: int) -> dict[str, Any]:
    seat, settings = view.seats[number], view.settings
    play = seat.last_play
    keys: dict[str, Any] = {"space": "beach" if number in _on_beach(view) else seat.space}
    keys |= {"cards": seat.hand_size, "boxed": seat.boxed, "chips": seat.chips[: seat.chip_count].tolist()}
    if play.cards or play.colour == s.CAMP:
        keys["played"] = cards_in_words(view, play.counts.tolist()) or "camp"
    if seat.to_move:
        keys["waiting"] = True
    elif play.distance != play.total:
        keys["played_from"] = "swamp"
    elif play.cards and (play.colour == s.MIXED or play.refill != settings.refill[play.colour]):
        keys["played_from"] = "village"
    return keys


def describe(view: View, settings: GisborneSettings) -> dict[str, Any]:
    fixed = [view.settings.start_chip, *[view.settings.goal_chip] * (view.tiles_to_come == 0)]
    out = Counter(fixed + [chip for index, chip in enumerate(settings.chips.stack) if view.chip_seen[index]])
    out -= Counter(chip for seat in view.seats for chip in seat.chips[: seat.chip_count])
    out -= Counter(space.chip for space in view.spaces)
    keys: dict[str, Any] = {"you": view.seat + 1, "decision": s.DECISIONS[view.decision], "round": view.round}
    if view.decision != s.PLAY:
        keys["settlements"] = view.settlements
    if max(len(_on_beach(view)), _by_lot(view)) > 1:
        keys["order"] = [seat + 1 for seat in view.order[: view.players]]
    return keys | {
        "hand": cards_in_words(view, view.hand.tolist()),
        "tiles": laid_tiles(view, settings),
        "chips": {
            at: space.chip for at, space in enumerate(view.spaces) if space.chip and space.terrain == s.MAP
        },
        "lost_chips": sorted(chip for chip in out.elements() if chip),
        "discards": cards_in_words(view, view.discards.tolist()),
        "seat": {seat + 1: _describe_player(view, seat) for seat in range(view.players)},
    }
