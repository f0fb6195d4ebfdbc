"""Running another program from a step."""

import subprocess
import sys


def python(*arguments: object, capture: bool = False) -> str:
    """Run a module, and stop if it fails: it has said why."""
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, stdout=subprocess.PIPE if capture else None, encoding="utf-8")
    if done.returncode:
        print(done.stdout or "", end="")
        raise SystemExit(done.returncode)
    return done.stdout or ""
