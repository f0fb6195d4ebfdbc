"""Turning a user's mistake or an interruption into one line and a non-zero exit."""

import os
import signal
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from ..core.errors import VmweError
from ..output.escaping import printable


class PlainFailures(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # Python flushes standard output once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            message, status = "Stopped: the output was closed.", 141
        except (VmweError, OSError, UnicodeEncodeError, MemoryError) as error:
            message, status = describe(error), 1
        except KeyboardInterrupt:
            message, status = "Interrupted.", 130
        print(printable(message, keep="\n"), file=sys.stderr)
        raise typer.Exit(status)


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return (
            f"Error: {error.filename}: {error.strerror}"
            if error.filename
            else f"Error: {error.strerror}"
        )
    return f"Error: {str(error) or 'out of memory.'}"


def exit_on_termination() -> None:
    """Treat `kill` like Ctrl-C, so that unfinished output is removed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
