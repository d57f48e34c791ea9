"""Draws any board of hexes with their names, and may shade them by a value."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Final

from ....sim.games.survive.board import EXITS, TILE, Board
from ...charts.chart import SMALL, WIDTH

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.colors import Colormap, Normalize

Point = tuple[float, float]

HALF_WIDTH: Final = math.sqrt(3) / 2  # of a hex whose corners are 1 from its centre
CORNERS: Final = tuple((math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) for n in range(6))
_GREY_LAND, _GREY_SEA = "#bdbdbd", "#dedede"
_SEA, _LAND, _EXIT, _INK = "#e3eef5", "#eee6d3", "#1b7a4b", "#22272e"
_ROOM: Final = WIDTH - 0.2  # inches, within a chart's margins
_TALLEST, _BAR = 7, 0.75  # inches, of the board and of the colour bar below it
_LARGEST: Final = 0.36  # inches from a hex's centre to a corner
_FOR_TWO_LINES, _FOR_ONE_LINE = 0.225, 0.17  # the least of those in which lettering can be read


def centres(board: Board) -> list[Point]:
    """Each hex's centre, with y growing downwards."""
    return [(column * HALF_WIDTH, row * 1.5) for row, column in board.cells]


def extent(board: Board) -> tuple[float, float, float, float]:
    """The left, top, width and height of the board, with room for its outline."""
    xs, ys = zip(*centres(board), strict=True)
    return min(xs) - 1, min(ys) - 1.1, max(xs) - min(xs) + 2, max(ys) - min(ys) + 2.2


def _window(board: Board, names: Iterable[str]) -> tuple[float, float, float, float]:
    """As `extent`, but no taller than the named hexes and the exits need."""
    left, top, width, height = extent(board)
    shown = {*map(board.hex_named, names), *(n for n, letter in enumerate(board.letters) if letter in EXITS)}
    ys = [y for number, (_, y) in enumerate(centres(board)) if number in shown]
    return (left, min(ys) - 1.1, width, max(ys) - min(ys) + 2.2) if ys else (left, top, width, height)


def _radius(width: float, height: float) -> float:
    """Of a hex, in inches."""
    return min(_ROOM / width, _TALLEST / height, _LARGEST)


def chart_height(board: Board, names: Iterable[str]) -> float:
    """In inches, of a chart that shades these hexes."""
    _, _, width, height = _window(board, names)
    return height * _radius(width, height) + _BAR + 0.15


def draw_board(
    axes: Axes,
    board: Board,
    values: Mapping[str, float] | None = None,
    *,
    label: str = "",
    centre: float | None = None,
    reach: float = 0,
    notes: Mapping[str, str] | None = None,
) -> None:
    """Draw the board, with a colour bar named `label` if hexes have `values`. Hexes go by name, as "G4".

    The shades diverge from `centre` if it is given, over at least `reach` each way.
    A note is a few characters under a hex's name. A hex with no value, or NaN, is not shaded.
    On a board too large for that to be read on a phone the names go, and then the notes.
    """
    from matplotlib.collections import PolyCollection

    shaded = {board.hex_named(name): v for name, v in (values or {}).items() if math.isfinite(v)}
    noted = {board.hex_named(name): note for name, note in (notes or {}).items()}
    outlines = [[(x + right, y + down) for right, down in CORNERS] for x, y in centres(board)]
    # Beside a scale through pale blue and pale red, the usual colours would look like values.
    land, sea = (_LAND, _SEA) if centre is None else (_GREY_LAND, _GREY_SEA)
    fills = [land if letter == TILE else sea for letter in board.letters]
    if shaded:
        for number, fill in _shade(axes, shaded, label, centre, reach).items():
            fills[number] = fill
    exits = [outline for outline, letter in zip(outlines, board.letters, strict=True) if letter in EXITS]
    axes.add_collection(PolyCollection(outlines, facecolors=fills, edgecolors="white", linewidths=0.8))
    axes.add_collection(PolyCollection(exits, facecolors="none", edgecolors=_EXIT, linewidths=1.6))
    left, top, width, height = _window(board, values or board.names)
    axes.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal")
    axes.set_axis_off()
    radius = _radius(width, height)
    for number, ((x, y), letter) in enumerate(zip(centres(board), board.letters, strict=True)):
        note = noted.get(number, "exit" if letter in EXITS else "")
        lines = (
            [board.names[number], note] if radius >= _FOR_TWO_LINES else [note] * (radius >= _FOR_ONE_LINE)
        )
        if top < y < top + height and note:
            text, ink = "\n".join(lines), _ink_on(fills[number])
            axes.text(
                x, y, text, size=SMALL, color=ink, ha="center", va="center", linespacing=1, parse_math=False
            )


def _scale(values: list[float], centre: float | None, least: float) -> tuple[Colormap, Normalize]:
    from matplotlib import colormaps
    from matplotlib.colors import Normalize

    low, high = min(values), max(values)
    if centre is None and low < high:
        return colormaps["viridis"], Normalize(low, high)
    middle = low if centre is None else centre
    reach = max(high - middle, middle - low, least) or abs(middle) / 10 or 1.0
    return colormaps["viridis" if centre is None else "RdBu"], Normalize(middle - reach, middle + reach)


def _shade(
    axes: Axes, values: dict[int, float], label: str, centre: float | None, reach: float
) -> dict[int, str]:
    """Add the colour bar, and give each hex's colour."""
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import to_hex

    colours, scale = _scale(list(values.values()), centre, reach)
    bar = axes.figure.colorbar(
        ScalarMappable(scale, colours),
        ax=axes,
        location="bottom",
        shrink=0.7,
        aspect=30,
        pad=0.02,
    )
    bar.set_label(label, parse_math=False)
    return {number: to_hex(colours(scale(value))) for number, value in values.items()}


def _ink_on(fill: str) -> str:
    from matplotlib.colors import to_rgb

    red, green, blue = to_rgb(fill)
    return _INK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.5 else "white"
