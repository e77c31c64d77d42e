"""What the commands say. Results go to standard output, and everything else to standard error."""

import io
import os
import re
import shutil
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import wraps
from typing import Any

import typer

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(message: object) -> None:
    """Tell the user something."""
    print(printable(str(message)), file=sys.stderr)


def printable(text: str) -> str:
    """Text that cannot send commands to a terminal."""
    return _CONTROL.sub(" ", text)


def print_table(
    names: Sequence[str], rows: Iterable[Sequence[str]], *, lines: bool = False
) -> None:
    """Print cells as they are, wrapped to the terminal's width."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.HORIZONTALS if lines else box.SIMPLE_HEAD, show_lines=lines)
    for name in names:
        table.add_column(Text(printable(name)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    Console(width=output_width()).print(table)


def output_width() -> int:
    """How many characters a printed line may have."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 200


def reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Show bad input and a failing system as a message with exit status 1."""

    @wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        try:
            with _unwinding_on_termination(), warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: say(f"Warning: {message}")
                command(*args, **kwargs)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(1) from None
        except (ValueError, OSError, EOFError, ImportError, BrokenExecutor) as error:
            say(f"Error: {error}")
            raise typer.Exit(1) from None

    return run


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    """Treat `kill` as an interrupt, so that temporary files are removed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
