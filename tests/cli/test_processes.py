"""Several processes, clusters, signals and full disks, mostly through a real command line."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import spacy
import toy
from resources import needs

from spacy_vmwe.running import fingerprint

TAG = "tag --phrases phrases.txt --only-phrases --format jsonl"
STORY = "".join(f"On day {number} she gave it up.\n" for number in range(3000))

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, signals and limits")


def start(command, prelude="pass", **options):
    script = f"{prelude}; from spacy_vmwe.cli import main; main()"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-c", script, *command.split()], text=True, **pipes | options
    )


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None, process.communicate()
        time.sleep(0.005)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes_give_the_same_output(method, succeed):
    prelude = f"import multiprocessing; multiprocessing.set_start_method({method!r})"
    output, errors = start(f"{TAG} --n-process 2", prelude).communicate(STORY)
    assert (output, errors) == (succeed(TAG, input=STORY), "")


@pytest.mark.parametrize(("number", "n_process"), [(signal.SIGINT, 2), (signal.SIGTERM, 1)])
def test_an_interrupted_run_leaves_the_old_output(number, n_process, workspace):
    Path("out").write_text("old")
    prelude = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    process = start(
        f"{TAG} -o out --force --n-process {n_process}", prelude, start_new_session=True
    )
    process.stdin.write(STORY * 3)
    process.stdin.flush()
    wait_for(lambda: list(workspace.glob(".out.*/new")), process)
    os.killpg(process.pid, number)
    assert (process.communicate()[1], process.returncode) == ("Interrupted.\n", 130)
    assert Path("out").read_text() == "old" and not list(workspace.glob(".out.*"))


def test_a_full_disk_leaves_the_old_output(workspace):
    Path("out").write_text("old")
    prelude = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"
    _, errors = start(f"{TAG} -o out --force", prelude).communicate(STORY)
    assert errors == "Error: File too large\n"
    assert Path("out").read_text() == "old" and not list(workspace.glob(".out.*"))


def test_a_closed_pipe_is_one_line(workspace):
    Path("a.txt").write_text(STORY)
    with start(f"{TAG} a.txt") as process:
        process.stdout.close()
        assert process.stderr.read() == "Stopped: the output was closed.\n"
    assert process.returncode == 141


@pytest.mark.parametrize(
    ("command", "stream", "mode"),
    [
        (f"{TAG} - --output gold.cupt", "stdin", "rb"),
        (f"{TAG} gold.cupt", "stdout", "ab"),
        ("convert - gold.cupt --force --merge-all-labels", "stdin", "rb"),
        ("evaluate gold.cupt gold.cupt", "stdout", "ab"),
    ],
)
def test_a_redirected_file_is_not_both_input_and_output(command, stream, mode, workspace):
    before = Path("gold.cupt").read_bytes()
    with open("gold.cupt", mode) as file:
        _, errors = start(command, **{stream: file}).communicate()
    assert "also an input" in errors and Path("gold.cupt").read_bytes() == before


def local_cluster():
    """One worker, no dashboard, and every port on the loopback interface."""
    from distributed import Client

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    return Client(n_workers=1, threads_per_worker=1, scheduler_kwargs={"dashboard": False}, **local)


@needs("distributed")
def test_a_dask_worker_follows_a_replaced_model(succeed):
    Path("a.txt").write_text("We give up and take off.")
    with local_cluster() as client:
        command = f"tag a.txt --model model --output-dir out --scheduler {client.scheduler.address}"
        for phrase in ("give up", "take off"):
            nlp = spacy.blank("en")
            nlp.add_pipe("vmwe_ruler").add_phrases([phrase])
            nlp.to_disk("model")
            succeed(command)
            assert Path("out/a.txt").read_text().splitlines()[1].strip().startswith(phrase)


@needs("distributed")
def test_a_dask_worker_reads_documents(succeed):
    Path("a.csv").write_text("id,body\n1,Hi\n2,I gave up.\n")
    Path("b.md").write_text("I *gave* up.")
    command = f"{TAG} a.csv b.md --column body --output-dir"
    with local_cluster() as client:
        succeed(f"{command} cluster --scheduler {client.scheduler.address}")
    succeed(f"{command} local")
    for name in "a.jsonl", "b.jsonl":
        assert "VPC.full" in Path("cluster", name).read_text() == Path("local", name).read_text()


@needs("distributed")
def test_a_dask_worker_with_other_software_writes_nothing(refuse, monkeypatch):
    monkeypatch.setattr(fingerprint, "_software", lambda: "an upgrade")
    with local_cluster() as client:
        said = refuse(f"{TAG} gold.cupt --output-dir out --scheduler {client.scheduler.address}")
    assert "restart a cluster's workers" in said and not Path("out").exists()


@needs("distributed")
def test_a_killed_dask_worker_loses_and_doubles_nothing(succeed, workspace):
    names = [f"{number}.txt" for number in range(4)]
    for name in names:
        Path(name).write_text(name + STORY * 2)
    command = f"{TAG} {' '.join(names)} --output-dir"
    with local_cluster() as client:
        (worker,) = client.run(os.getpid).values()
        process = start(f"{command} cluster --scheduler {client.scheduler.address}")
        wait_for(lambda: list(workspace.glob("cluster/*.jsonl")), process)
        wait_for(lambda: list(workspace.glob("cluster/.*partial*/*/new")), process)
        os.kill(worker, signal.SIGKILL)
        assert process.communicate()[1].endswith("Files: 4 tagged, 0 already finished.\n")
    succeed(f"{command} local")
    assert sorted(os.listdir("cluster")) == sorted(os.listdir("local"))
    for path in Path("local").glob("*.jsonl"):
        assert Path("cluster", path.name).read_bytes() == path.read_bytes()


def test_a_new_process_trains_in_a_language_that_spacy_lacks(workspace):
    Path("train.cupt").write_text(toy.cupt())
    process = start(f"train train.cupt --lang egy --output out {toy.QUICK}")
    _, said = process.communicate()
    assert process.returncode == 0 and "Saved to out" in said
