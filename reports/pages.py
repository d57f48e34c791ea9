"""Fills the template of a page. Every value is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from .charts.colours import SERIES


def render_page(template: str, **values: Any) -> str:
    templates = Environment(
        loader=PackageLoader("meeplecarlo.reports"), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template(template).render(colours=SERIES, **values)
