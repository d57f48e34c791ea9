"""What an option means when it is given more than once."""

from typing import Any

from typer.core import TyperCommand, TyperOption

from ..sim.errors import InputError
from ..sim.names import quoted
from ..sim.words import listed


class Command(TyperCommand):
    """A list, known by a metavar such as `A,B`, adds up. Any other option may have only one value."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = [p for p in self.params if isinstance(p, TyperOption) and not (p.multiple or p.is_flag)]
        parser = self.make_parser(ctx)
        for option in options:
            parser.add_option(option, option.opts, option.name, action="append")
        given = parser.parse_args(list(args))[0]
        rest = super().parse_args(ctx, args)
        for option in options:
            values = given.get(name := str(option.name), [])
            if values and "," in str(option.metavar):
                ctx.params[name] = ",".join(values)
            elif len(set(values)) > 1:
                shown = listed([quoted(value) for value in dict.fromkeys(values)])
                raise InputError(f"{option.opts[0]} takes one value, but is given {shown}. Keep one.")
        return rest
