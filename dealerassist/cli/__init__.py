"""The command line. Each command is imported only when it is used, so `deal` never pays for Kivy or OpenCV."""

import importlib
import sys

import click

_COMMANDS = ("deal", "doctor", "export", "read", "replay", "shoe")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_LazyGroup)
def _dealerassist() -> None:
    """A poker dealer's assistant."""


def main() -> None:
    try:
        sys.exit(_dealerassist.main(prog_name="dealerassist", standalone_mode=False))
    except click.ClickException as error:
        print(f"dealerassist: {error.format_message()}", file=sys.stderr)
        sys.exit(error.exit_code)
