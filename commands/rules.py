from . import options as o
from .running import print_json


def rules(
    game: o.Game,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    as_json: o.Json = False,
) -> None:
    """Print the settings, as a commented file to edit."""
    from ..analysis.inputs.arguments import read_settings
    from ..reports.rules_file import rules_file
    from ..sim.engine.game import find_game
    from ..sim.engine.settings import in_full

    found = find_game(game)
    resolved = read_settings(found, preset, rules, settings)
    if as_json:
        print_json({"game": found.name, "settings": in_full(resolved)})
    else:
        print(rules_file(found, resolved), end="")
