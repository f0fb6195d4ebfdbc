"""Turning a user's mistake or an interruption into one line and a non-zero exit."""

import os
import signal
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from ..errors import VmweError
from ..output.escaping import printable


class PlainFailures(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except VmweError as error:
            message, status = f"Error: {error}", 1
        except BrokenPipeError:
            # Python flushes standard output once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            message, status = "Stopped: the output was closed.", 141
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            message, status = f"Error: {where}{error.strerror or error}", 1
        except KeyboardInterrupt:
            message, status = "Interrupted.", 130
        print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)
        raise typer.Exit(status)


def exit_on_termination() -> None:
    """Treat `kill` like Ctrl-C, so that unfinished output is removed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
