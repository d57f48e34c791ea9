"""A policy whose behaviour is fixed, so that other implementations can be checked against this one."""

from __future__ import annotations

from typing import Any

from ....engine.policy import built_in
from ..state import Option, View


@built_in("gisborne", scores=True, handles=["play"], fallback="random")
def sprinter(view: View, option: Option, params: Any) -> float:
    """Always plays the cards with the greatest sum, and discards and boxes at random. A reference policy."""
    return option.total
