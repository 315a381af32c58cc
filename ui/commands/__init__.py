"""The `tidebook` command. Each command imports what it needs when it runs, so all start quickly."""

import sys
from pathlib import Path

import click

from tracker.errors import TidebookError


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--data-dir",
    envvar="TIDEBOOK_HOME",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that holds the log.",
)
@click.pass_context
def tidebook(context: click.Context, data_dir: Path | None) -> None:
    """A private, offline period tracker. With no command, opens the window."""
    context.obj = data_dir


def main() -> None:
    try:
        tidebook(prog_name="tidebook")
    except TidebookError as error:
        sys.exit(str(error))
