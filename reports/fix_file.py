"""Writes a search's first fix as a rules file."""

from ..analysis.balance.result import FIX_FILE, Balance
from ..analysis.inputs import format_toml
from ..analysis.result import basis_of
from ..sim.names import printable
from .rules_file import rules_file


def fix_files(result: Balance) -> dict[str, str]:
    """It holds every setting, so it needs none of the options that the search began with."""
    found = basis_of(result)
    if not found.fixes:
        return {}
    candidate, brief = found.fixes[0].candidate, found.brief
    changes = ", ".join(f"{key} = {format_toml(value)}" for key, value in candidate.settings.items())
    rules = rules_file(brief.game, brief.settings_of(candidate), [*result.findings, f"The fix is: {changes}"])
    return {FIX_FILE: f"# Made by: {printable(result.command)}\n#\n{rules}"}
