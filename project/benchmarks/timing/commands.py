"""Each command as a process of its own, start-up included."""

import filecmp
import gzip
import os
import random
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle
from pathlib import Path
from typing import NamedTuple

from common.runs import parseme
from common.steps import PROJECT
from spacy_vmwe.corpus.sentence import MWE_COLUMN
from spacy_vmwe.corpus.writing import header_line

from .bench import Bench, Row, count_words
from .forms import FORMS

CLI = ("-m", "spacy_vmwe")
SAMPLE = (PROJECT / "sample" / "train.cupt", "--dev", PROJECT / "sample" / "dev.cupt")
TRAIN = ("train", *SAMPLE, "--lang", "en", "-o", "model", "--training.max_steps", 200)
DOCUMENT_COMMANDS = {"tag": "out.jsonl", "lexicon": "words.csv"}
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "BLIS")}
# A child inherits its parent's peak memory, so a small process stands between us and it.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, used.ru_maxrss, used.ru_utime + used.ru_stime)
sys.exit(status)
"""
BARE_PIPE = """
import sys, spacy
nlp = spacy.blank("en")
nlp.add_pipe("vmwe_tagger")
for doc in nlp.pipe(open(sys.argv[1], encoding="utf-8").read().split("\\n\\n")):
    pass
"""
BARE_PARSE = """
import sys, conllu
for path in sys.argv[1:]:
    conllu.parse(open(path, encoding="utf-8").read())
"""
# Every Language() loads these. Timing them alone is steadier than a difference of two start-ups.
ENTRY_POINTS = """
import importlib.metadata, time, spacy
points = importlib.metadata.distribution("spacy-vmwe").entry_points
started = time.perf_counter()
[point.load() for point in points if point.group.startswith("spacy_")]
print(time.perf_counter() - started)
"""


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float


def output_of(bench: Bench, *arguments: object, threads: dict[str, str] = ONE_THREAD) -> str:
    command = [bench.python, *map(str, arguments)]
    env = {name: value for name, value in os.environ.items() if name not in ONE_THREAD} | threads
    options = {"cwd": bench.scratch, "env": env, "encoding": "utf-8"}
    return subprocess.run(command, capture_output=True, check=True, **options).stdout


def measure(bench: Bench, *arguments: object, threads: dict[str, str] = ONE_THREAD) -> Usage:
    output = output_of(bench, "-c", LAUNCHER, bench.python, *arguments, threads=threads)
    seconds, peak, cpu = output.split()
    return Usage(
        float(seconds), int(peak) / 2 ** (20 if sys.platform == "darwin" else 10), float(cpu)
    )


def best_seconds(bench: Bench, *commands: Sequence[object]) -> list[float]:
    """A new process has cold caches, so here the repeats can share their text."""
    rounds = [[measure(bench, *each).seconds for each in commands] for _ in range(bench.repeats)]
    return list(map(min, zip(*rounds)))


def write(bench: Bench, name: str, paragraphs: Iterable[str]) -> Path:
    path = bench.scratch / name
    path.write_text("".join(f"{paragraph}\n\n" for paragraph in paragraphs), "utf-8")
    return path


def write_cupt(bench: Bench, name: str, sentences: Iterable[Sequence[str]]) -> Path:
    blocks = ("\n".join(f"{i}\t{w}\t*" for i, w in enumerate(each, 1)) for each in sentences)
    header = header_line(["ID", "FORM", MWE_COLUMN])
    return write(bench, name, chain([f"{header}\n{next(blocks)}"], blocks))


def start_up(bench: Bench) -> Iterator[Row]:
    """What a user waits for before anything happens."""
    text = "She gave the idea up and made a decision."
    blank = ["-c", "import spacy; spacy.blank('en')"]
    tag, spacy_alone = best_seconds(bench, [*CLI, "tag", "--text", text], blank)
    yield Row("tag --text", tag, " s", "≤ 1.5")
    yield Row('import spacy; spacy.blank("en")', spacy_alone, " s")
    added = min(float(output_of(bench, "-c", ENTRY_POINTS)) for _ in range(bench.repeats))
    yield Row('What our entry points add to spacy.blank("en")', 1000 * added, " ms", "≤ 100")


def commands(bench: Bench) -> Iterator[Row]:
    """Every command, once on each shape of input."""
    (lines,) = bench.slices([100_000])
    texts, words = [line.text for line in lines], [line.words for line in lines]
    run_on = [word for each in words for word in each if word.strip(".!?")]
    size = f"{count_words(lines):,} words"
    shapes = {
        "one sentence": (texts[:1], words[:1]),
        f"{size} as short docs": (texts, words),
        # A cupt file has no docs, so this is the file of the row above.
        f"{size} as one doc with sentences": ([" ".join(texts)], None),
        f"{size} as one doc without sentences": ([" ".join(run_on)], [run_on]),
    }
    for shape, (paragraphs, sentences) in shapes.items():
        runs = {"tag on text": ["tag", write(bench, "in.txt", paragraphs), "-o", "out.jsonl"]}
        if sentences:
            cupt = write_cupt(bench, "in.cupt", sentences)
            runs["tag on cupt"] = ["tag", cupt, "-o", "out.cupt"]
            runs["evaluate"] = ["evaluate", "out.cupt", "out.cupt"]
            runs["convert"] = ["convert", "out.cupt", "out.spacy"]
            runs["stats"] = ["stats", "out.cupt"]
        for name, arguments in runs.items():
            try:
                yield Row(f"{name}: {shape}", measure(bench, *CLI, *arguments).seconds, " s")
            except subprocess.CalledProcessError as error:
                cause = error.stderr.strip().splitlines()[-1].replace(str(bench.scratch), "")
                yield Row(f"{name}: {shape}", f"failed: {cause}")
                break
    yield Row("train: 200 steps on the sample", measure(bench, *CLI, *TRAIN).seconds, " s")


def tag(bench: Bench) -> Iterator[Row]:
    """The tag command against nlp.pipe on the same file."""
    (lines,) = bench.slices([200_000])
    files = write(bench, "many.txt", (line.text for line in lines)), write(bench, "one.txt", ["Hi"])
    ours = [[*CLI, "tag", path, "-o", "out.jsonl"] for path in files]
    seconds = best_seconds(bench, *ours, *(["-c", BARE_PIPE, path] for path in files))
    # Start-up is taken off, since the same wait on both sides would flatter the ratio.
    command, bare = seconds[0] - seconds[1], seconds[2] - seconds[3]
    yield Row("tag to JSON Lines, after start-up", count_words(lines) / command, " words/s")
    yield Row("tag against nlp.pipe, after start-up", 100 * bare / command, "%", "≥ 70")


def busy_core(bench: Bench) -> Iterator[Row]:
    """tag and train with no thread setting, against one thread, while another core is busy."""
    (lines,) = bench.slices([200_000])
    text = write(bench, "many.txt", (line.text for line in lines))
    with subprocess.Popen([bench.python, "-c", "while True: pass"]) as rival:
        try:
            for command in ("tag", text, "-o", "out.jsonl"), TRAIN:
                rounds = [
                    [
                        measure(bench, *CLI, *command, threads=each).seconds
                        for each in ({}, ONE_THREAD)
                    ]
                    for _ in range(bench.repeats)
                ]
                unset, one = map(min, zip(*rounds))
                yield Row(f"{command[0]}: default threads against one", unset / one, "×", "≤ 1.1")
        finally:
            rival.kill()


def write_form(bench: Bench, form: str, paragraphs: list[str]) -> Path:
    path = bench.scratch / f"{len(paragraphs)}.{form}"
    path.write_bytes(FORMS[form](paragraphs).encode())
    return path


def cpu_after_start_up(bench: Bench, path: Path, tiny: Path, *command: object) -> float:
    full, empty = (
        min(measure(bench, *command, each).cpu_seconds for _ in range(bench.repeats))
        for each in (path, tiny)
    )
    return full - empty


def documents(bench: Bench) -> Iterator[Row]:
    """tag and lexicon on each format, against nlp.pipe on the plain text, in CPU time."""
    (lines,) = bench.slices([200_000])
    texts = [line.text for line in lines]
    paragraphs = [" ".join(texts[at : at + 3]) for at in range(0, len(texts), 3)]
    files = {
        form: [write_form(bench, form, each) for each in (paragraphs, ["Hi"])] for form in FORMS
    }
    bare = cpu_after_start_up(bench, *files["txt"], "-c", BARE_PIPE)
    for form, paths in files.items():
        for name, output in DOCUMENT_COMMANDS.items():
            ours = cpu_after_start_up(bench, *paths, *CLI, name, "-o", output)
            yield Row(f"{name} on .{form} against nlp.pipe", 100 * bare / ours, "%", "≥ 70")


def documents_scale(bench: Bench) -> Iterator[Row]:
    """CPU time and memory at 200,000 and 2 million words of each format. Each runs once."""
    few, many = (list(raw_text(bench, bench.scaled(n))) for n in (200_000, 2_000_000))
    for form in FORMS:
        paths = write_form(bench, form, few), write_form(bench, form, many)
        for name, output in DOCUMENT_COMMANDS.items():
            small, large = (measure(bench, *CLI, name, path, "-o", output) for path in paths)
            row = f"{name} on .{form}, ten times the words"
            yield Row(f"{row}: time", large.cpu_seconds / small.cpu_seconds, "×", "≤ 12")
            yield Row(f"{row}: memory", large.megabytes / small.megabytes, "×", "≤ 1.2")


def raw_text(bench: Bench, n_words: int) -> Iterator[str]:
    """Only raw-en has millions of words. The built-in models have learned from it."""
    files = sorted(bench.corpora.glob("raw-en/*.txt.gz"))
    lines = [s for path in files for s in gzip.decompress(path.read_bytes()).decode().splitlines()]
    random.Random(0).shuffle(lines)
    for line in cycle(lines):
        yield line
        n_words -= len(line.split())
        if n_words <= 0:
            return


def scale(bench: Bench) -> Iterator[Row]:
    """Memory at 500,000 and 5 million words, and two processes. Each runs once."""
    few, many = bench.scaled(500_000), bench.scaled(5_000_000)
    files = {n: write(bench, f"{n}.txt", raw_text(bench, n)) for n in (few, many)}
    small, large, shared = (
        measure(bench, *CLI, "tag", files[n], "-o", f"{processes}.jsonl", "--n-process", processes)
        for n, processes in [(few, 1), (many, 1), (many, 2)]
    )
    yield Row(f"tag: {many:,} words", large.seconds, " s")
    yield Row("tag: time for ten times the words", large.seconds / small.seconds, "×", "≤ 12")
    yield Row(f"Peak memory, {few:,} words", small.megabytes, " MB")
    yield Row(f"Peak memory, {many:,} words", large.megabytes, " MB", "≤ 500")
    yield Row(
        "Peak memory for ten times the words", large.megabytes / small.megabytes, "×", "≤ 1.2"
    )
    yield Row("--n-process 2 against 1", large.seconds / shared.seconds, "×", "≥ 1.6")
    same = filecmp.cmp(bench.scratch / "1.jsonl", bench.scratch / "2.jsonl", shallow=False)
    yield Row("--n-process 2: its output", "identical" if same else "**different**")


def evaluate(bench: Bench) -> Iterator[Row]:
    """The evaluate command on PARSEME English, against only parsing the three files."""
    splits = parseme(bench.corpora, "EN")
    gold, train = splits["test"], splits["train"]
    measure(bench, *CLI, "tag", gold, "-o", "pred.cupt")
    ours = [*CLI, "evaluate", gold, "pred.cupt", "--train", train]
    command, parse = best_seconds(bench, ours, ["-c", BARE_PARSE, gold, "pred.cupt", train])
    yield Row("evaluate: English test set with --train", command, " s")
    yield Row("evaluate: time against conllu.parse", command / parse, "×", "≤ 1.5")
