"""The commands that open the window."""

import datetime as dt
from pathlib import Path

import click


def open_window(data_dir: Path | None, *, hidden: bool = False) -> None:
    from tracker.store import default_folder
    from ui.desktop.requirements import check_desktop

    check_desktop()
    from ui.app import run

    run(data_dir or default_folder(), hidden=hidden)


@click.command()
def demo() -> None:
    """Open the window on a throw-away sample log."""
    from tempfile import TemporaryDirectory

    from tracker.sample import sample_log
    from tracker.store import create_book
    from ui.desktop.requirements import check_desktop

    check_desktop()
    from ui.app import run
    from ui.desktop.preferences import change_preferences

    with TemporaryDirectory(prefix="tidebook-demo-") as name:
        folder = Path(name)
        book, _ = create_book(folder, None)
        book.edit("Fill", lambda _: sample_log(dt.date.today()))
        book.close()
        change_preferences(folder, demo=True)
        run(folder)


@click.command()
@click.pass_obj
def background(data_dir: Path | None) -> None:
    """Start out of sight, for reminders. Starting at login runs this."""
    open_window(data_dir, hidden=True)
