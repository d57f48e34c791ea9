"""Writes the settings into a state, with the tables that the rules work from."""

from __future__ import annotations

from ...engine.settings import by_seat
from .board import SPACES, parse_tile
from .limits import MAX_DRAW, MAX_KINDS
from .settings import GisborneSettings
from .state import CAMP, COLOURS, MAX_MENU_PLAYS, MAX_MENUS, MENU_BLOCK, WOLF, WOLF_TAKES, Rules, State

_SAME_NAME = (
    "start_hand",
    "max_play",
    "camp_refill",
    "village_refill",
    "swamp_divisor",
    "river_limit",
    "passed_chip_settles",
    "max_rounds",
)


def prepare(state: State, settings: GisborneSettings, players: int) -> None:
    rules = state.settings
    for name in _SAME_NAME:
        setattr(rules, name, getattr(settings, name))
    rules.wolf_takes = WOLF_TAKES.index(settings.wolf_takes)
    # With "shortest" that order decides nothing, but it keeps the seats alike for a policy that reads ranks.
    rules.jetty_by_lot = settings.jetty_order != "seat"
    rules.shortest_first = settings.jetty_order == "shortest"
    rules.extra_cards[:players] = by_seat(settings.extra_cards, players)
    rules.handicap[:players] = state.lead.handicap[:players]
    rules.bonus[:players] = settings.bonus[players]
    rules.start_chip, rules.goal_chip = settings.chips.start, settings.chips.goal
    rules.chip_count = len(settings.chips.stack)
    rules.chips[: rules.chip_count] = settings.chips.stack
    rules.removed = settings.course.removed
    tiles = (settings.course.start, *settings.course.tiles, settings.course.goal)
    rules.tile_count = len(tiles)
    for number, text in enumerate(tiles):
        write_tile(rules, number, text)
    _add_cards(state, settings)


def _add_cards(state: State, settings: GisborneSettings) -> None:
    rules = state.settings
    rules.camp.colour, rules.camp.refill = CAMP, settings.camp_refill
    for colour, name in enumerate(COLOURS):
        cards = getattr(settings.cards, name)
        rules.refill[colour] = cards.refill
        for value, count in zip(cards.values, cards.counts, strict=True):
            index = rules.kind_count
            rules.kind_count += 1
            kind = rules.kinds[index]
            kind.colour, kind.value, kind.count = colour, value, count
            for play in (kind.alone, kind.another):
                play.counts[index] = play.cards = 1
                play.total = play.distance = value
            kind.alone.colour, kind.alone.refill = colour, cards.refill
            state.full_deck[rules.card_count : rules.card_count + count] = index
            rules.card_count += count
        rules.first_kind[colour + 1] = rules.kind_count
        _number_menus(state, colour)
    state.menu_play_count = MAX_MENU_PLAYS


def _number_menus(state: State, colour: int) -> None:
    """Give a number to each holding of a colour. Cards of a kind beyond `max_play` change nothing."""
    rules = state.settings
    kinds = range(rules.first_kind[colour], rules.first_kind[colour + 1])
    menus = (rules.max_play + 1) ** len(kinds)
    if state.menu_count + menus > MAX_MENUS:
        rules.first_menu[colour] = -1
        return
    rules.first_menu[colour] = state.menu_count
    state.menu_count += menus
    for place, kind in enumerate(kinds):
        rules.kinds[kind].menu_step = (rules.max_play + 1) ** place


def write_tile(rules: Rules, number: int, text: str) -> None:
    drawn, tile = parse_tile(text), rules.tiles[number]
    tile.first, tile.length = rules.layout_count, len(drawn.spaces)
    tile.rivers, tile.map_space = len(drawn.rivers), drawn.spaces.find("M")
    tile.wolves = drawn.spaces.count(SPACES[WOLF])
    rules.layout_count += tile.length
    for index, letter in enumerate(drawn.spaces):
        space = rules.layouts[tile.first + index]
        space.terrain = SPACES.index(letter)
        space.shortcut = drawn.spaces.index("<", index) - index if letter == ">" else 0
        space.rivers = sum(river <= index for river in drawn.rivers)


def most_options(settings: GisborneSettings, players: int) -> int:
    return max(settings.most_plays(), MAX_DRAW, MAX_KINDS) + 1 + MENU_BLOCK


def bounds(settings: GisborneSettings, players: int) -> dict[str, tuple[int, int]]:
    chips = (settings.chips.start, settings.chips.goal, *settings.chips.stack)
    cards = sum(settings.cards.kind_counts())
    return {
        "score": (0, sum(chips) + cards),
        "rounds": (1, settings.max_rounds),
        "camps": (0, players * settings.max_rounds),
        "cards_boxed": (0, cards),
        **dict.fromkeys(("chips_landed", "chips_passed", "chips_lost"), (0, len(chips))),
    }
