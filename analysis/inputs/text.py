"""Text as keyboards and word processors make it."""

from typing import Final

_NARROW: Final = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width ASCII
    | dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"), " ")
    | dict.fromkeys(map(ord, "\u201c\u201d\u201e\u201f\u00ab\u00bb\u300c\u300d"), '"')
    | dict.fromkeys(map(ord, "\u2018\u2019\u201a\u201b"), "'")
    | dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), "-")
    | {0x3001: ","}
)


def narrow(text: str) -> str:
    """The text with ASCII for its full-width and typographic look-alikes, character for character."""
    return text.translate(_NARROW)
