"""`dealerassist` by itself, which opens the touchscreen app, and the list of its other commands."""

import importlib
import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from dealerassist.cli.options import screen_options, table_options
from dealerassist.room.join import BrokerAddress
from dealerassist.web.address import BROKER_PORT, Listen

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
    context: click.Context,
    /,
    data: Path | None,
    listen: Listen,
    broker: BrokerAddress | None,
    supervised: bool,
    **options: Any,
) -> int:
    """A poker dealer's assistant. With no command, opens the touchscreen app."""
    sources = ((each, context.get_parameter_source(each.name or "")) for each in context.command.params)
    given = [each for each, source in sources if source is ParameterSource.COMMANDLINE]
    if command := context.invoked_subcommand:
        if given:
            raise click.UsageError(f"{given[0].opts[0]} comes before {command!r}. Put a command's options after it.")
        return 0

    from dealerassist.storage.folders import default_data

    data = data or default_data()
    if supervised or options["demo"] or options["screenshot"]:
        from dealerassist.cli.screen import run_screen
        from dealerassist.ui.options import Launch

        launch = Launch(data=data, venue=listen.beside(BROKER_PORT).venue(broker), **options)
        run_screen(launch, listen, is_supervised=supervised)
        return 0

    from dealerassist.cli.supervisor import Supervisor

    listen = listen.beside(0) if any(each.name == "listen" for each in given) else listen.or_next_free()
    supervisor = Supervisor(data, listen, lambda _: ["--mute"] * options["mute"])
    return supervisor.run([*sys.argv[1:], "--listen", str(listen)])
