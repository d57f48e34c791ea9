"""Keeps the reference in docs/settings.md true to the models. `make docs` rewrites it."""

import re
import tomllib
from pathlib import Path

from meeplecarlo.analysis.inputs import format_toml
from meeplecarlo.sim.engine.settings import Table, origin_of
from meeplecarlo.sim.games.gisborne.settings import GisborneSettings
from meeplecarlo.sim.games.survive.settings import SurviveSettings

PAGE = Path(__file__).parents[1] / "docs" / "settings.md"
MARK = "<!-- The rest is generated: make docs -->\n"


def allowed(schema):
    if "enum" in schema:
        return ", ".join(f"`{choice}`" for choice in schema["enum"])
    match schema["type"]:
        case "integer":
            return f"{schema['minimum']:,} to {schema['maximum']:,}"
        case "array":
            return f"up to {schema['maxItems']} entries, each {allowed(schema['items'])}"
        case "object":
            return allowed(schema["additionalProperties"])
    return {"boolean": "`true`, `false`", "string": "text"}[schema["type"]]


def code(value):
    return "see `meeplecarlo rules`" if len(text := format_toml(value)) > 40 else f"`{text}`"


def rows(tables, prefix=""):
    """`tables` are alike, as the three colours of cards are, and share their rows."""
    model = type(tables[0])
    schemas = model.model_json_schema()["properties"]
    for key, field in model.model_fields.items():
        values = [getattr(table, key) for table in tables]
        meaning = field.description + (f" *({origin_of(field)})*" if origin_of(field) else "")
        if isinstance(values[0], Table):
            parts = dict(values[0])
            alike = all(isinstance(part, Table) for part in parts.values())
            order = f" `*` is {', '.join(f'`{name}`' for name in parts)}; defaults are in that order."
            yield f"**`{prefix}{key}`**", "", "", meaning + order * alike
            yield from rows(list(parts.values()), f"{key}.*.") if alike else rows(values, f"{key}.")
        elif isinstance(values[0], dict):
            defaults = "<br>".join(f"{count}: {code(value)}" for count, value in values[0].items())
            yield f"`{prefix}{key}.N`", defaults, allowed(schemas[key]), meaning
        else:
            yield f"`{prefix}{key}`", ", ".join(map(code, values)), allowed(schemas[key]), meaning


def current_page():
    lines = []
    for model in (GisborneSettings, SurviveSettings):
        lines += [
            "",
            f"### {model.game_title}",
            "",
            "| Key | Default | Allowed | Meaning |",
            "|---|---|---|---|",
        ]
        lines += [
            "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows([model()])
        ]
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == current_page(), "run: make docs"


def test_the_examples_can_be_played():
    examples = re.findall(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    for text, model in zip(examples, (GisborneSettings, GisborneSettings, SurviveSettings), strict=True):
        keys = {key: value for key, value in tomllib.loads(text).items() if key not in ("format", "game")}
        model(**keys).check_players(4)


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
