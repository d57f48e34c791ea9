"""Colours that colour-blind readers can tell apart, from Okabe and Ito's and Paul Tol's palettes.

Colour is never the only cue: whatever it marks is also named or numbered.
"""

from __future__ import annotations

import zlib
from typing import Final

from ...sim.engine.game import Game

INK: Final = "#1a1a1a"
MUTED: Final = "#666666"
GRID: Final = "#e3e3e3"
BAND: Final = "#efefef"
BLUE: Final = "#0072b2"
VERMILION: Final = "#d55e00"
GAIN, LOSS = BLUE, VERMILION
SERIES: Final = (BLUE, VERMILION, "#009e73", "#cc79a7", "#e69f00", "#56b4e9")  # one for each seat

_BUILT_IN: Final = (*SERIES[1:], "#332288", "#999933", "#882255", "#44aa99")
_OTHER: Final = ("#000000", "#aa4499", "#117733", "#663300")


def policy_colour(game: Game, label: str) -> str:
    """It depends on the label alone, so that a policy has one colour in every chart."""
    fixed = {game.default_policy: BLUE, "random": "#8c8c8c", "master": "#004488"}
    built_in = [name for name in game.policies if name not in fixed]
    if label in built_in:
        return _BUILT_IN[built_in.index(label) % len(_BUILT_IN)]
    return fixed.get(label, _OTHER[zlib.crc32(label.encode(errors="replace")) % len(_OTHER)])
