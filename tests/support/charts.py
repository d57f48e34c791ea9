"""Checks that any chart can be put to."""

from itertools import combinations
from xml.etree import ElementTree

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text


def svg_texts(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def layout_faults(chart):
    """Texts that are cut off, overlap, or are too small to read on a phone."""
    with chart.drawn() as figure:
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        drawn = []
        for text in figure.findobj(Text):  # a second pass notes which are really drawn: spare ticks are not
            text.draw = lambda renderer, text=text: drawn.append(text)
        canvas.draw()
        texts = [text for text in dict.fromkeys(drawn) if text.get_visible() and text.get_text()]
        boxes = [(text.get_text(), text.get_window_extent().padded(-1)) for text in texts]
        inside = figure.bbox.contains
        return [
            *(f"too small: {text.get_text()}" for text in texts if text.get_fontsize() < 10),
            *(f"cut off: {text}" for text, box in boxes if not (inside(*box.min) and inside(*box.max))),
            *(
                f"overlap: {a} / {b}"
                for (a, one), (b, other) in combinations(boxes, 2)
                if one.overlaps(other)
            ),
        ]
