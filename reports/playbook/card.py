"""A playbook as one offline page, which prints on one sheet and reads on a phone."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache
from typing import Final

from ...analysis import phrases
from ...analysis.inputs.values import format_value
from ...analysis.playbook.card import HOW_TO_READ
from ...analysis.playbook.examples import examples
from ...analysis.playbook.result import CARD_FILE, Chosen, Playbook
from ...analysis.result import basis_of
from ...sim.engine.registry import extra
from ...sim.policies.playbook import book_of
from ...sim.policies.tips import Tips, sentence
from ...sim.words import listed
from ..pages import render_page
from ..replay.picture import CloseUp, GamePicture

_MOST_PICTURES: Final = 5
_GAMES_FOR_PICTURES: Final = 12
_POINTS: Final = 11
# Room on paper, in letters of running text: a Letter sheet's at that size, and what each part takes of it.
_SHEET: Final = 3400
_ROOM: Final = {"frame": 900, "tip": 120, "strip": 150, "patch": 450}
_LONGEST_SETTING: Final = 80  # a longer one, such as a board, is only named


@dataclass(frozen=True)
class _Figure:
    close_up: CloseUp
    chosen: str
    otherwise: str
    key: str

    @property
    def shape(self) -> str:
        _, _, width, height = self.close_up.box
        return "strip" if width > 2 * height else "patch"


def _figures(chosen: Chosen) -> dict[int, _Figure]:
    """For the weightiest of the tips that are about places, the example that needs least of the board."""
    game, proof = chosen.field.game, chosen.proof
    about_places = [i for i, tip in enumerate(proof.tips) if tip.name in extra(game, Tips).pictured]
    wanted = sorted(about_places, key=lambda index: -proof.worths[index].estimate)[:_MOST_PICTURES]
    picture_of, figures = cache(extra(game, GamePicture).picture), dict[int, _Figure]()
    for example in examples(chosen.table(book_of(game, proof.tips)), wanted, _GAMES_FOR_PICTURES):
        decision, picture = example.decision, picture_of(example.story)
        options = decision.options[example.chosen], decision.options[example.otherwise]
        close_up = picture.close_up(example.story.state_at(decision), *options)
        if close_up and (
            example.tip not in figures or close_up.box[3] < figures[example.tip].close_up.box[3]
        ):
            labels = decision.labels
            figures[example.tip] = _Figure(
                close_up, labels[example.chosen], labels[example.otherwise], picture.key
            )
    return figures


def _change(key: str, value: object) -> str:
    written = f"{key} = {format_value(value)}"
    return written if len(written) <= _LONGEST_SETTING else key


def _type_size(chosen: Chosen, figures: dict[int, _Figure], changes: list[str]) -> float:
    """In points. A fuller card has smaller type, so that it stays on one sheet."""
    shown = [index for indices in chosen.card.groups.values() for index in indices]
    texts = [*(sentence(chosen.proof.tips[index]) for index in shown), *chosen.card.terms, *changes]
    parts = ["frame", *["tip"] * len(shown), *(figures[index].shape for index in shown if index in figures)]
    needed = sum(map(len, texts)) + sum(_ROOM[part] for part in parts)
    return _POINTS * math.sqrt(min(_SHEET / needed, 1))


def card_files(playbook: Playbook) -> dict[str, str]:
    chosen, data = basis_of(playbook), playbook.to_dict()
    figures, changes = _figures(chosen), [_change(*each) for each in data["settings_changed"].items()]
    page = render_page(
        "card.html",
        chosen=chosen,
        data=data,
        title=f"How to win at {chosen.field.game.title}",
        players=listed([str(count) for count in chosen.field.counts]),
        changes=changes,
        how_to_read=HOW_TO_READ,
        findings=chosen.with_truncation([chosen.strength]),
        figures=figures,
        figure=phrases.with_interval,
        points=_type_size(chosen, figures, changes),
    )
    return {CARD_FILE: page}
