"""Time each component and command on one core, and write each figure beside its target."""

import shutil
import subprocess
import sys
import time
from argparse import RawDescriptionHelpFormatter
from pathlib import Path
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

from common.runs import arguments, write_table
from common.steps import command_line, run

from .timing import commands, components, encoder, languages
from .timing.bench import Bench

SECTIONS = {
    "batches": components.batches,
    "sentence": components.sentence,
    "phrases": components.many_phrases,
    "long-doc": components.long_doc,
    "languages": languages.languages,
    "start-up": commands.start_up,
    "commands": commands.commands,
    "tag": commands.tag,
    "busy-core": commands.busy_core,
    "documents": commands.documents,
    "documents-scale": commands.documents_scale,
    "evaluate": commands.evaluate,
    "scale": commands.scale,
    "transformer": encoder.transformer,
}


def main() -> None:
    parser = arguments(__doc__)
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.epilog = "\n".join(f"  {name:17}{each.__doc__}" for name, each in SECTIONS.items())
    parser.add_argument("sections", nargs="*", help="[default: all]")
    parser.add_argument("--size", type=float, default=1, help="multiplies every amount of text")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--encoder", default="FacebookAI/roberta-base")
    parser.add_argument(
        "--python",
        default=sys.executable,
        help="runs the commands; where torch is installed, importing spaCy imports it too",
    )
    args = parser.parse_intermixed_args(command_line())
    if unknown := sorted({*args.sections} - {*SECTIONS}):
        parser.error(f"no section is called {unknown[0]}. Choose from: {', '.join(SECTIONS)}")
    if args.size <= 0 or args.repeats < 1:
        parser.error("--size and --repeats must be positive")
    python = str(Path(shutil.which(args.python) or args.python).absolute())
    rows = []
    with TemporaryDirectory() as scratch, threadpool_limits(1):
        folders = args.corpora.resolve(), Path(scratch)
        bench = Bench(*folders, python, args.encoder, args.size, args.repeats)
        for name in args.sections or SECTIONS:
            started = time.perf_counter()
            try:
                rows += [[name, *row.cells()] for row in SECTIONS[name](bench)]
            except subprocess.CalledProcessError as error:
                raise SystemExit(f"A command of {name} failed:\n{error.stderr}") from None
            print(f"{name}: {time.perf_counter() - started:.0f} s", flush=True)
    size = [f"size{args.size:g}"] if args.size != 1 else []
    header = ["Section", "Measure", "Figure", "Benchmark target", "Met"]
    write_table("-".join(["speed", *args.sections, *size]), header, rows)


if __name__ == "__main__":
    run(main)
