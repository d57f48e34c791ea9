"""A report as one HTML page, or as Markdown."""

from __future__ import annotations

import base64
import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any, Final
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...analysis.report.blocks import Block, Exhibit
from ...analysis.report.outline import Outline
from ...sim.names import printable
from ...sim.policies.tips import sentence
from ..charts.colours import policy_colour
from .figures import Drawn

MARK: Final = "<!-- A meeplecarlo report. Making it again replaces this file. -->"
_TYPES: Final = {"svg": "image/svg+xml", "csv": "text/csv"}
_MARKUP: Final = re.compile(r"[\\`*_\[\]<>|$~&#]")
_INTERVAL: Final = re.compile(r"(\([-+]?[\d.,]+ to [-+]?[\d.,]+\))")
_LIST_MARK: Final = re.compile(r"^(\d*)([-+=.)])(?=\s|$)")


def _runs(blocks: Sequence[Block]) -> list[tuple[str, list[Block]]]:
    """Neighbouring blocks of one kind, so that charts can stand side by side."""
    kinds = groupby(blocks, lambda block: "Exhibit" if isinstance(block, Exhibit) else type(block).__name__)
    return [(kind, list(alike)) for kind, alike in kinds]


def _data(content: bytes, kind: str) -> str:
    return f"data:{_TYPES[kind]};base64,{base64.b64encode(content).decode()}"


def _stepped_back(text: str) -> Markup:
    """Anyone's text, with its intervals in smaller type."""
    parts = _INTERVAL.split(text)
    return Markup().join(
        Markup("<small>%s</small>") % part if n % 2 else part for n, part in enumerate(parts)
    )


def _plain(text: Any) -> str:
    """Anyone's text, so that Markdown shows it as it is."""
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(str(text)).strip()))


def _render(template: str, report: Outline, drawn: dict[str, Drawn], **more: Any) -> str:
    templates = Environment(
        loader=PackageLoader((__package__ or "").rpartition(".")[0]),
        autoescape=template.endswith(".html"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(data=_data, plain=_plain, figures=_stepped_back, sentence=sentence)
    targets = {*drawn, *(section.name for section in report.sections)}
    return templates.get_template(template).render(
        mark=MARK, report=report, drawn=drawn, runs=_runs, targets=targets, **more
    )


def page(report: Outline, drawn: dict[str, Drawn]) -> str:
    return _render("report.html", report, drawn, colour=partial(policy_colour, report.evidence.design.game))


def markdown(report: Outline, drawn: dict[str, Drawn], folder: str) -> str:
    """It points into `folder` for each chart's picture and table."""
    return _render("report.md", report, drawn, folder=quote(folder, errors="surrogateescape"))
