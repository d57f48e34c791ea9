import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from meeplecarlo.analysis.inputs import resolve_settings
from meeplecarlo.reports.rules_file import rules_file
from meeplecarlo.sim.engine.settings import in_full
from meeplecarlo.sim.games.gisborne.settings import GisborneSettings
from meeplecarlo.sim.games.survive.settings import SurviveSettings

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.parametrize("model", [GisborneSettings, SurviveSettings])
def test_the_file_holds_every_setting_in_strict_toml_and_reads_back(tmp_path, model, changed):
    game = SimpleNamespace(name=model.game_title.lower(), title=model.game_title, settings_type=model)
    settings = model()
    if changed:
        rules = FORMATS / f"{game.name}-rules-1.toml"
        settings = resolve_settings(game, rules=rules, changes={"handicap": [0] * 100})
    text = rules_file(game, settings)
    (tmp_path / "rules.toml").write_text(text, encoding="ascii")

    assert resolve_settings(game, rules=tmp_path / "rules.toml") == settings
    assert tomllib.loads(text) == {"format": 1, "game": game.name} | in_full(settings)
    assert max(map(len, text.splitlines())) <= 100


def test_a_key_is_explained_and_marked():
    text = rules_file(SimpleNamespace(name="gisborne", title="Gisborne"), GisborneSettings())
    assert '"lowest", "highest", "latest". [assumed]\nwolf_takes = "lowest"\n' in text
