"""The commands, each imported only when it is asked for."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

# Each command's module. Its function has the command's name.
_COMMANDS = {
    "serve": "serve",
    "worker": "serve",
    "analyze": "analyze",
    "label": "label",
    "add": "add",
    "import-games": "import_games",
    "export": "export",
    "backup": "backup",
    "restore": "backup",
    "train": "train",
    "evaluate": "evaluate",
    "experiment": "experiment",
    "import-youcook2": "youcook2",
    "doctor": "doctor",
}


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"{__package__}.{_COMMANDS[cmd_name]}")
        single = typer.Typer(add_completion=False)
        single.command(cmd_name)(getattr(module, cmd_name.replace("-", "_")))
        return typer.main.get_command(single)

    def invoke(self, ctx: Any) -> Any:
        from pydantic_core import ValidationError

        from conceptree.core.errors import ConceptreeError

        try:
            return super().invoke(ctx)
        except ConceptreeError as error:
            message = error.message
        except ValidationError as error:
            if not error.title.endswith("Settings"):
                raise
            fault = error.errors()[0]
            cause = fault["msg"].removeprefix("Value error, ")
            message = f"CONCEPTREE_{'_'.join(map(str, fault['loc'])).upper()}: {cause}."
        typer.echo(f"Error: {message}", err=True)
        raise typer.Exit(1)


app = typer.Typer(
    cls=_Commands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(version("conceptree"))
        raise typer.Exit


@app.callback()
def conceptree(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """See the structure of a demonstration: a cooking video's steps, a chess game's opening."""
