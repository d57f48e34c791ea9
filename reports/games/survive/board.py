"""Draws any board of hexes with their names, and may shade them by a value."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Final

from ....sim.games.survive.board import EXITS, SERPENTS, TILE, Board
from ...charts.chart import WIDTH

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.colors import Colormap, Normalize

Point = tuple[float, float]

HALF_WIDTH: Final = math.sqrt(3) / 2  # of a hex whose corners are 1 from its centre
CORNERS: Final = tuple((math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) for n in range(6))
_GREY_LAND, _GREY_SEA = "#bdbdbd", "#dedede"
_SEA, _LAND, _EXIT, _INK = "#e3eef5", "#eee6d3", "#1b7a4b", "#22272e"
_NAME_SIZE: Final = 0.52  # of the distance from a hex's centre to a corner


def centres(board: Board) -> list[Point]:
    """Each hex's centre, with y growing downwards."""
    return [(column * HALF_WIDTH, row * 1.5) for row, column in board.cells]


def extent(board: Board) -> tuple[float, float, float, float]:
    """The left, top, width and height of the board, with room for its outline."""
    xs, ys = zip(*centres(board), strict=True)
    return min(xs) - 1, min(ys) - 1.1, max(xs) - min(xs) + 2, max(ys) - min(ys) + 2.2


def chart_height(board: Board) -> float:
    """In inches, of a chart that shows the board beside its colour bar."""
    _, _, width, height = extent(board)
    return min(max((WIDTH - 1) * height / width, 3), 7)


def draw_board(
    axes: Axes,
    board: Board,
    values: Mapping[str, float] | None = None,
    *,
    label: str = "",
    centre: float | None = None,
    reach: float = 0,
    percent: bool = False,
    notes: Mapping[str, str] | None = None,
) -> None:
    """Draw the board, with a colour bar named `label` if hexes have `values`. Hexes go by name, as "G4".

    The shades diverge from `centre` if it is given, over at least `reach` each way.
    With `percent` the values are fractions.
    A note is a few characters under a hex's name. A hex with no value, or NaN, is not shaded.
    """
    from matplotlib.collections import PolyCollection

    shaded = {board.hex_named(name): v for name, v in (values or {}).items() if math.isfinite(v)}
    noted = {board.hex_named(name): note for name, note in (notes or {}).items()}
    outlines = [[(x + right, y + down) for right, down in CORNERS] for x, y in centres(board)]
    # Beside a scale through pale blue and pale red, the usual colours would look like values.
    land, sea = (_LAND, _SEA) if centre is None else (_GREY_LAND, _GREY_SEA)
    fills = [land if letter == TILE else sea for letter in board.letters]
    if shaded:
        for number, fill in _shade(axes, shaded, label, centre, reach, percent).items():
            fills[number] = fill
    exits = [outline for outline, letter in zip(outlines, board.letters, strict=True) if letter in EXITS]
    axes.add_collection(PolyCollection(outlines, facecolors=fills, edgecolors="white", linewidths=0.8))
    axes.add_collection(PolyCollection(exits, facecolors="none", edgecolors=_EXIT, linewidths=1.6))
    left, top, width, height = extent(board)
    axes.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal")
    axes.set_axis_off()
    for number, ((x, y), letter) in enumerate(zip(centres(board), board.letters, strict=True)):
        marks = ["exit"] * (letter in EXITS) + ["serpent"] * (letter in SERPENTS)
        lines = [noted[number]] if number in noted else marks
        ink = _ink_on(fills[number])
        _write(axes, board.names[number], x, y - 0.2 * len(lines), _NAME_SIZE, ink)
        for row, line in enumerate(lines):
            size = min(_NAME_SIZE * 0.85, 2.4 / max(len(line), 1))
            _write(axes, line, x, y - 0.2 * len(lines) + 0.48 + 0.36 * row, size, ink)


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
    axes: Axes, values: dict[int, float], label: str, centre: float | None, reach: float, percent: bool
) -> dict[int, str]:
    """Add the colour bar, and give each hex's colour."""
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import to_hex
    from matplotlib.ticker import PercentFormatter

    colours, scale = _scale(list(values.values()), centre, reach)
    bar = axes.figure.colorbar(
        ScalarMappable(scale, colours),
        ax=axes,
        shrink=0.7,
        pad=0.02,
        format=PercentFormatter(1) if percent else None,
    )
    bar.set_label(label, parse_math=False)
    return {number: to_hex(colours(scale(value))) for number, value in values.items()}


def _ink_on(fill: str) -> str:
    from matplotlib.colors import to_rgb

    red, green, blue = to_rgb(fill)
    return _INK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.5 else "white"


def _write(axes: Axes, text: str, x: float, y: float, size: float, ink: str) -> None:
    """As an outline in the board's own units, so that it fits its hex at any size of figure."""
    from matplotlib.patches import PathPatch
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    if not text.strip():
        return
    outline = TextPath((0, 0), text.replace("$", r"\$"), size=1)
    xs = [float(point[0]) for point, _ in outline.iter_segments()]
    place = Affine2D().translate(-(min(xs) + max(xs)) / 2, -0.36).scale(size, -size).translate(x, y)
    axes.add_artist(PathPatch(place.transform_path(outline), facecolor=ink, linewidth=0))
