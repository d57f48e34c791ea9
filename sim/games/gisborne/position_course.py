"""The laid tiles in a position of Gisborne. They need not be those of the settings."""

from __future__ import annotations

import logging
from difflib import SequenceMatcher

from ...engine import position as p
from ...engine.position import Impossible, Words
from ...engine.settings import SettingError
from ...names import quoted
from ...words import counted
from . import rules
from .board import parse_tile
from .limits import MAX_SPACES
from .settings import Course, GisborneSettings
from .state import State, View
from .tables import write_tile

log = logging.getLogger("meeplecarlo.positions")


def lay_course(state: State, tiles: Words, settings: GisborneSettings) -> None:
    course = settings.course
    typed = [(word.upper(), path) for word, path in p.words(tiles, "tiles")]
    unlaid, between = dict(enumerate(course.tiles, start=1)), len(course.tiles) - course.removed
    # The game's own tiles are set aside first, so that none is used up by one that is only like it.
    numbers = [_take(unlaid, text) for text, _ in typed[:between]]
    for index, (text, path) in enumerate(typed):
        if index > between:
            raise Impossible("no tile can follow the goal tile.", *path)
        if index == between:
            number = state.settings.tile_count - 1
            if text not in ("GOAL", course.goal):
                if "M" in text or text in course.tiles:
                    raise Impossible(f'after {counted(index, "tile")} comes the goal: write "goal".', *path)
                _replace(state, number, text, course.goal, path)
        else:
            number = numbers[index] or _stand_in(state, unlaid, text, course, path)
        state.tiles_to_come -= 1
        rules.lay_tile(state, number)
        if state.settings.tiles[number].map_space >= 0 and state.chips_in_stack:
            state.chips_in_stack -= 1
    if state.tiles_to_come == 0:
        rules.lay_beach(state)


def _take(unlaid: dict[int, str], text: str) -> int | None:
    number = next((number for number, layout in unlaid.items() if layout == text), None)
    if number:
        del unlaid[number]
    return number


def _stand_in(state: State, unlaid: dict[int, str], text: str, course: Course, path: p.Path) -> int:
    """A tile that the settings lack replaces the one most like it, so that the course is as long."""
    if text in ("GOAL", course.goal):
        between = counted(len(course.tiles) - course.removed, "tile")
        raise Impossible(f"the goal tile comes only after {between}.", *path)
    if text == course.start and state.space_count == 1 + state.settings.tiles[0].length:
        raise Impossible('the start tile is always laid. "tiles" lists those after it.', *path)
    number = max(
        unlaid, key=lambda n: (-len({*text} ^ {*unlaid[n]}), SequenceMatcher(None, text, unlaid[n]).ratio())
    )
    _replace(state, number, text, unlaid.pop(number), path)
    return number


def _replace(state: State, number: int, text: str, own: str, path: p.Path) -> None:
    try:
        length = len(parse_tile(text).spaces)
    except SettingError as error:
        raise Impossible(str(error), *path) from None
    if state.settings.layout_count + length > MAX_SPACES:
        raise Impossible(f"these tiles and the game's have more than {MAX_SPACES:,} spaces in all.", *path)
    write_tile(state.settings, number, text)
    log.warning(
        "The laid tile %s is not in the settings. It takes the place of %s.", quoted(text), quoted(own)
    )


def laid_tiles(view: View, settings: GisborneSettings) -> list[str]:
    """A view keeps the spaces and the set of laid tiles, so their order is found by fitting them."""
    layouts, tiles, texts = view.settings.layouts, view.settings.tiles, ("", *settings.course.tiles)
    course = [(space.terrain, space.rivers) for space in view.spaces]
    shapes = {
        text: (
            [(layouts[at].terrain, layouts[at].rivers) for at in range(t.first, t.first + t.length)],
            t.rivers,
        )
        for text, t in zip(texts, tiles, strict=False)
    }
    goal = tiles[len(tiles) - 1]
    all_rivers = view.rivers_laid - goal.rivers * (view.tiles_to_come == 0)
    dead_ends = set()

    def fit(at: int, rivers: int, left: tuple[str, ...]) -> list[str] | None:
        if not left or left in dead_ends:
            return [] if not left and rivers == all_rivers else None
        for index, text in enumerate(left):
            spaces, more = shapes[text]
            if course[at : at + len(spaces)] == [(terrain, rivers + n) for terrain, n in spaces]:
                rest = fit(at + len(spaces), rivers + more, left[:index] + left[index + 1 :])
                if rest is not None:
                    return [text, *rest]
        dead_ends.add(left)
        return None

    laid = sorted(text for index, text in enumerate(texts) if index and view.tile_laid[index])
    return (fit(1 + tiles[0].length, tiles[0].rivers, tuple(laid)) or []) + ["goal"] * (
        view.tiles_to_come == 0
    )
