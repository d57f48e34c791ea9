"""The interventions of Gisborne."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ....sim.engine.settings import merged
from ....sim.games.gisborne import interventions as can
from ....sim.games.gisborne.limits import MAX_CARDS, MAX_PLAYERS
from ....sim.games.gisborne.settings import GisborneSettings
from ....sim.games.gisborne.state import COLOURS
from ....sim.play.match import Match
from ...worth.interventions import Group, Intervention

_GAMES: Final = 24_000
CARDS: Final = Group("cards", "one more starting card", _GAMES, alternatives=True)
HABITS: Final = Group("habits", "a fixed habit of play", _GAMES)
STARTS: Final = Group("starts", "a head start", _GAMES)
TERRAIN: Final = Group("terrain", "a terrain made plain", _GAMES)

_SHORT_HAND: Final = 2
_HEAD_STARTS: Final = (2, 4)
_PLAIN: Final = {
    "villages": {"V": "."},
    "swamps": {"S": "."},
    "shortcuts": {">": ".", "<": "."},
    "rivers": {"|": ""},
    "wolves": {"W": "."},
}
_WEAKER: Final = Intervention("with_terrain", "the whole terrain", weaker_rivals=True)


def _cards(settings: GisborneSettings) -> Iterator[Intervention]:
    colours = {name: getattr(settings.cards, name) for name in COLOURS}
    kinds = [(name, value) for name, cards in colours.items() for value in cards.values]
    for kind, ((colour, value), count) in enumerate(zip(kinds, settings.cards.kind_counts(), strict=True)):
        if count:
            card = f"{colour} {value}"
            yield Intervention(
                f"extra_{colour}_{value}", f"an extra {card}", CARDS, card, gift=(can.CARD, kind)
            )


def _habits(settings: GisborneSettings) -> Iterator[Intervention]:
    short = f"with {_SHORT_HAND} cards or fewer"
    bans = {
        f"never_{name}": (f"never playing {name}", can.NO_COLOUR, colour)
        for colour, name in enumerate(COLOURS)
        if any(getattr(settings.cards, name).counts)
    } | {
        "never_camp": ("never camping by choice", can.NO_CAMP, MAX_CARDS),
        "never_camp_short": (f"never camping by choice {short}", can.NO_CAMP, _SHORT_HAND),
        "always_camp_short": (f"always camping {short}", can.ONLY_CAMP, _SHORT_HAND),
        "always_box": ("always boxing every card", can.BOX_ALL, 0),
        "never_box": ("never boxing", can.BOX_NONE, MAX_PLAYERS),
        "never_box_leading": ("never boxing while in front", can.BOX_NONE, 0),
        "never_mix": ("never mixing colours at a village", can.NO_MIXING, 0),
    }
    for name, (words, ban, value) in bans.items():
        yield Intervention(name, words, HABITS, ban=(ban, value))


def _starts(settings: GisborneSettings) -> Iterator[Intervention]:
    """Only over plain spaces, so that the gift is distance and nothing else."""
    plain = len(settings.course.start) - len(settings.course.start.lstrip("."))
    for spaces in _HEAD_STARTS:
        if spaces <= plain:
            words = f"a head start of {spaces} spaces"
            yield Intervention(f"head_start_{spaces}", words, STARTS, gift=(can.HEAD_START, spaces))
    yield Intervention("boxed_card", "a head start of 1 point", STARTS, gift=(can.BOXED_CARDS, 1))


def _terrain(settings: GisborneSettings) -> Iterator[Intervention]:
    course, every = settings.course, {old: new for each in _PLAIN.values() for old, new in each.items()}
    tried = [settings]
    for name, letters in {**_PLAIN, "terrain": every}.items():
        start, goal, *tiles = (
            tile.translate(str.maketrans(letters)) for tile in (course.start, course.goal, *course.tiles)
        )
        plain = GisborneSettings(
            **merged(settings, {"course": {"start": start, "goal": goal, "tiles": tiles}})
        )
        if plain not in tried:
            tried.append(plain)
            words = f"a course without {name}"
            yield Intervention(
                f"no_{name}", words, TERRAIN, settings=plain, weaker_rivals=True, control=_WEAKER
            )


def interventions(match: Match) -> list[Intervention]:
    settings = match.settings
    assert isinstance(settings, GisborneSettings)
    return [*_cards(settings), *_habits(settings), *_starts(settings), *_terrain(settings)]
