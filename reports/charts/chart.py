"""A chart as a value, which is drawn only when a picture is asked for."""

from __future__ import annotations

import io
import threading
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Final

from ...sim.names import printable
from .colours import GRID, INK, MUTED

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Shown 390 pixels wide, a point is a pixel, so no text should be under SMALL.
WIDTH: Final = 5.4  # inches
TEXT: Final = 11
SMALL: Final = 10
LINE: Final = 0.19  # inches to a line of text

_TITLE: Final = 12
_MARGIN: Final = 0.1
_PNG_DPI: Final = 200
_WIDE_SCRIPT_FONTS: Final = (
    "Noto Sans CJK JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Microsoft YaHei",
    "IPAexGothic",
)
_STYLE: Final = {
    "font.size": TEXT,
    "text.parse_math": False,
    "text.color": INK,
    "axes.labelsize": SMALL,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": MUTED,
    "axes.titlesize": TEXT,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "grid.color": GRID,
    "xtick.labelsize": SMALL,
    "ytick.labelsize": SMALL,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "ytick.labelcolor": INK,
    "legend.fontsize": SMALL,
    "legend.frameon": False,
    "svg.fonttype": "none",  # text stays text: it can be searched, and the viewer's fonts cover any script
}
_styling = threading.RLock()  # matplotlib has one set of defaults for all threads


@dataclass(frozen=True, eq=False)
class Chart:
    name: str  # of its files
    title: str  # states the finding
    alt: str
    table: pl.DataFrame
    paint: Callable[[Figure], None]  # adds the axes, which a constrained layout fits under the title
    height: float = 3.0  # inches, without the title and the note
    note: str = ""  # how to read it

    def png(self, titled: bool = True) -> bytes:
        return self._picture("png", titled, dpi=_PNG_DPI, metadata={"Description": printable(self.alt)})

    def svg(self, titled: bool = True) -> str:
        """Without `titled` there is no title or note, for a page that sets them as its own text."""
        metadata = {"Title": printable(self.title), "Description": printable(self.alt), "Date": None}
        return self._picture("svg", titled, metadata=metadata | {"Creator": None}).decode()

    @contextmanager
    def drawn(self, titled: bool = True) -> Iterator[Figure]:
        """The figure. Save or measure it inside the `with`, since ticks are made as late as that."""
        import matplotlib.style
        from matplotlib.figure import Figure
        from matplotlib.layout_engine import ConstrainedLayoutEngine

        style = {**_STYLE, "font.family": _fonts(), "svg.hashsalt": self.name}
        with _styling, matplotlib.style.context(["default", style]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from")
            room = WIDTH - 2 * _MARGIN
            title = wrapped(self.title, room, _TITLE, bold=True) if titled else ""
            note = wrapped(self.note, room) if titled else ""
            above, below = (
                (len(text.splitlines()) * LINE * size / SMALL + _MARGIN) * bool(text)
                for text, size in ((title, _TITLE), (note, SMALL))
            )
            height = above + self.height + below
            layout = ConstrainedLayoutEngine(
                w_pad=_MARGIN, h_pad=_MARGIN / 2, rect=(0, below / height, 1, self.height / height)
            )
            figure = Figure(figsize=(WIDTH, height), layout=layout)
            left, edge = _MARGIN / WIDTH, _MARGIN / height
            figure.text(left, 1 - edge, title, va="top", size=_TITLE, weight="bold")
            figure.text(left, edge, note, va="bottom", size=SMALL, color=MUTED)
            self.paint(figure)
            yield figure

    def _picture(self, kind: str, titled: bool, **options: Any) -> bytes:
        picture = io.BytesIO()
        with self.drawn(titled) as figure:
            figure.savefig(picture, format=kind, **options)
        return picture.getvalue()


@cache
def _fonts() -> list[str]:
    from matplotlib.font_manager import fontManager

    installed = set(fontManager.get_font_names())
    return ["DejaVu Sans", *(name for name in _WIDE_SCRIPT_FONTS if name in installed), "sans-serif"]


@cache
def _ems(character: str, bold: bool) -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    if unicodedata.east_asian_width(character) in "WF":
        return 1.2
    font = FontProperties(family="DejaVu Sans", size=100, weight="bold" if bold else "normal")
    with warnings.catch_warnings(action="ignore"):
        # A lone character is measured by its ink, so it is set between two bars.
        wide, bars = (
            text_to_path.get_text_width_height_descent(text, font, False)[0]
            for text in (f"|{character}|", "||")
        )
    return (wide - bars) / 100


def text_width(text: str, size: float = SMALL, bold: bool = False) -> float:
    """In inches, of its longest line."""
    return max(sum(_ems(each, bold) for each in line) for line in text.split("\n")) * size / 72


def wrapped(text: str, inches: float, size: float = SMALL, bold: bool = False) -> str:
    """Anyone's text, made printable and broken into lines that fit."""
    lines, line = [], ""
    for character in printable(text):
        line += character
        if len(line) > 1 and character != " " and text_width(line, size, bold) > inches:
            breaks = (max(line.rfind(mark, 0, -1) for mark in marks) + 1 for marks in (" ", ":,", "=_-"))
            at = next((at for at in breaks if at), len(line) - 1)
            lines.append(line[:at].rstrip())
            line = line[at:]
    return "\n".join([*lines, line])


def par_line(axes: Axes, value: float, label: str = "par", vertical: bool = True) -> None:
    """A dashed line, named just outside the plot."""
    (axes.axvline if vertical else axes.axhline)(value, color=MUTED, linestyle=(0, (4, 3)), linewidth=1)
    axes.annotate(
        label,
        (value, 1) if vertical else (1, value),
        xycoords=("data", "axes fraction") if vertical else ("axes fraction", "data"),
        xytext=(0, 3) if vertical else (3, 0),
        textcoords="offset points",
        ha="center" if vertical else "left",
        va="bottom" if vertical else "center",
        size=SMALL,
        color=MUTED,
    )
