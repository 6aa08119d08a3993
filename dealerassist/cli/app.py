"""`dealerassist` by itself, which opens the touchscreen app, and the list of its other commands."""

import importlib
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from dealerassist.cli.options import screen_options, table_options
from dealerassist.room.join import BrokerAddress
from dealerassist.web.address import Listen

_COMMANDS = ("deal", "desk", "doctor", "export", "read", "replay", "serve", "shoe")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"dealerassist.cli.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@table_options
@screen_options
@click.version_option(package_name="dealerassist")
@click.pass_context
def app(
    context: click.Context, /, data: Path | None, listen: Listen, broker: BrokerAddress | None, **options: Any
) -> None:
    """A poker dealer's assistant. With no command, opens the touchscreen app."""
    if command := context.invoked_subcommand:
        for option in context.command.params:
            if context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE:
                raise click.UsageError(f"{option.opts[0]} comes before {command!r}. Put a command's options after it.")
        return

    from dealerassist.storage.folders import default_data
    from dealerassist.ui.app import run
    from dealerassist.ui.options import Launch
    from dealerassist.web.page import offered
    from dealerassist.web.wall import BROKER_PORT, venue

    launch = Launch(data=data or default_data(), venue=venue(listen.beside(BROKER_PORT), broker), **options)
    run(launch, partial(offered, listen=listen))
