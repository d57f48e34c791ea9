"""Small pieces of English."""

from collections.abc import Sequence


def seat_name(seat: int) -> str:
    """Seats count from 0 in code, and from 1 for people."""
    return f"Seat {seat + 1}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def opening(words: str) -> str:
    return words[:1].upper() + words[1:]
