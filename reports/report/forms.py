"""A report as one HTML page, or as Markdown."""

from __future__ import annotations

import base64
import re
from functools import partial
from itertools import groupby
from typing import Any, Final
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...analysis.report.blocks import Block, Exhibit, Section
from ...analysis.report.outline import Outline
from ...sim.names import printable
from ..charts.colours import policy_colour
from .figures import Drawn

MARK: Final = "<!-- A meeplecarlo report. Making it again replaces this file. -->"
_TYPES: Final = {"svg": "image/svg+xml", "png": "image/png", "csv": "text/csv"}
_MARKUP: Final = re.compile(r"[\\`*_\[\]<>|$~&#]")
_LIST_MARK: Final = re.compile(r"^(\d*)([-+=.)])(?=\s|$)")


def _runs(section: Section) -> list[tuple[str, list[Block]]]:
    """Neighbouring blocks of one kind, so that charts can stand side by side."""
    kinds = groupby(
        section.blocks, lambda block: "Exhibit" if isinstance(block, Exhibit) else type(block).__name__
    )
    return [(kind, list(blocks)) for kind, blocks in kinds]


def _data(content: bytes, kind: str) -> str:
    return f"data:{_TYPES[kind]};base64,{base64.b64encode(content).decode()}"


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
    templates.filters.update(data=_data, plain=_plain)
    targets = {*drawn, *(section.name for section in report.sections)}
    return templates.get_template(template).render(
        mark=MARK, report=report, drawn=drawn, runs=_runs, targets=targets, **more
    )


def page(report: Outline, drawn: dict[str, Drawn]) -> str:
    return _render("report.html", report, drawn, colour=partial(policy_colour, report.evidence.design.game))


def markdown(report: Outline, drawn: dict[str, Drawn], folder: str) -> str:
    """It points into `folder` for each chart's picture and table."""
    return _render("report.md", report, drawn, folder=quote(folder, errors="surrogateescape"))
