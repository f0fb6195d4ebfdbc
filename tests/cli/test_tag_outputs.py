"""What `tag` may replace, what it may skip, and the options that it would have to ignore."""

import os
import shutil
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_vmwe import VmweError
from spacy_vmwe.cli import app
from spacy_vmwe.running import fingerprint, folder
from spacy_vmwe.running.loading import PipelineChoice
from spacy_vmwe.running.resident import annotate
from spacy_vmwe.running.settings import Settings

TAG = "tag --phrases phrases.txt --only-phrases"
INTO = f"{TAG} --output-dir out"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def save_ruler(path, phrase):
    nlp = spacy.blank("en")
    nlp.add_pipe("vmwe_ruler").add_phrases([phrase])
    nlp.to_disk(path)


def is_skipped(command):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return "0 tagged" in result.stderr


def test_a_rerun_skips_only_what_is_finished_and_unchanged(succeed, refuse):
    write("a.txt", "I gave up.")
    Path("b.txt").write_bytes(b"\xff")
    command = f"{INTO} b.txt a.txt gold.cupt"
    assert "1 of 3 files failed; 2 tagged" in refuse(command)
    write("out/gold.cupt", "finished")
    write("a.txt", "I turned it off.")
    write("b.txt", "Mended.")
    succeed(command)
    assert Path("out/gold.cupt").read_text() == "finished"
    assert "turned" in Path("out/a.txt").read_text() and Path("out/b.txt").exists()


def test_another_inputs_result_stays(succeed, refuse):
    write("x/s.txt", "First.")
    write("y/s.txt", "Second.")
    succeed(f"{INTO} x/s.txt")
    assert "is the result for" in refuse(f"{INTO} y/s.txt")
    assert Path("out/s.txt").read_text() == "First.\n"


def test_a_failed_job_gives_no_claim_to_a_users_file(refuse):
    Path("a.txt").write_bytes(b"\xff")
    refuse(f"{INTO} a.txt")
    write("out/a.txt", "mine")
    write("a.txt", "Mended.")
    assert "not from an earlier run" in refuse(f"{INTO} a.txt")
    assert Path("out/a.txt").read_text() == "mine"


def test_a_corrected_result_stays(succeed, refuse):
    succeed(f"{INTO} gold.cupt")
    write("out/gold.cupt", "corrected")
    write("phrases.txt", "took walk")
    assert "has been changed" in refuse(f"{INTO} gold.cupt")
    assert Path("out/gold.cupt").read_text() == "corrected"


def test_a_file_that_appears_during_the_job_stays(refuse, monkeypatch):
    tag_sources = folder.tag_sources

    def tag_and_intrude(*arguments):
        tag_sources(*arguments)
        write("out/gold.cupt", "mine")

    monkeypatch.setattr(folder, "tag_sources", tag_and_intrude)
    assert "not from an earlier run" in refuse(f"{INTO} gold.cupt")
    assert Path("out/gold.cupt").read_text() == "mine"


@pytest.mark.parametrize("replacements", [1, 2, 3])
def test_a_job_that_dies_at_any_step_can_be_run_again(replacements, succeed, refuse, monkeypatch):
    write("a.txt", "Old.")
    succeed(f"{INTO} a.txt")
    write("a.txt", "Newer.")
    replace, left = os.replace, iter(range(replacements, -9, -1))

    def dying(*paths):
        if not next(left):
            raise OSError("died")
        replace(*paths)

    monkeypatch.setattr(os, "replace", dying)
    refuse(f"{INTO} a.txt")
    assert not is_skipped(f"{INTO} a.txt")
    assert Path("out/a.txt").read_text() == "Newer.\n"


def test_inputs_and_results_can_move_together(succeed):
    write("old/a.txt", "Old.")
    succeed(f"{TAG} old/a.txt --output-dir old/out")
    Path("old").rename("new")
    write("new/a.txt", "Newer.")
    succeed(f"{TAG} new/a.txt --output-dir new/out")
    assert Path("new/out/a.txt").read_text() == "Newer.\n"


def test_a_bare_stamp_vouches_only_for_an_older_file(succeed, refuse):
    write("out/gold.cupt", "earlier")
    write("out/.finished/gold.cupt", "started")
    assert "not from an earlier run" in refuse(f"{INTO} gold.cupt")
    write("out/.finished/gold.cupt", "ab" * 32)
    os.utime("out/.finished/gold.cupt", (100, 100))
    assert "has been changed" in refuse(f"{INTO} gold.cupt")
    os.utime("out/gold.cupt", (99, 99))
    succeed(f"{INTO} gold.cupt")
    assert Path("out/gold.cupt").read_text("utf-8") != "earlier"


def test_an_edited_shard_is_tagged_again(succeed):
    succeed("convert gold.cupt a.spacy --shard-size 1")
    assert [is_skipped(f"{INTO} a.spacy") for _ in range(2)] == [False, True]
    shutil.copyfile("a.spacy/000001.spacy", "a.spacy/000000.spacy")
    assert not is_skipped(f"{INTO} a.spacy")


@pytest.mark.parametrize("model", ["site/own_pipeline/data", "own_pipeline"])
def test_a_changed_pipeline_tags_again(model, workspace, monkeypatch):
    loader = "def load(**options): return spacy.load(__path__[0] + '/data')"
    write("site/own_pipeline/__init__.py", f"import spacy\n{loader}")
    write("site/own_pipeline-1.dist-info/METADATA", "Name: own_pipeline\nVersion: 1")
    monkeypatch.syspath_prepend(workspace / "site")
    save_ruler("site/own_pipeline/data", "give up")
    save_ruler("upgrade", "take off")
    write("a.txt", "We give up and take off.")
    command = f"tag a.txt --model {model} --output-dir out"
    assert [is_skipped(command) for _ in range(2)] == [False, True]
    shutil.copytree("upgrade/vmwe_ruler", "site/own_pipeline/data/vmwe_ruler", dirs_exist_ok=True)
    assert not is_skipped(command)
    assert "    take off" in Path("out/a.txt").read_text()


def test_results_and_notes_in_a_model_folder_are_no_part_of_the_model(workspace, refuse):
    save_ruler("model", "give up")
    command = "tag gold.cupt --model model --output-dir model/out"
    assert not is_skipped(command)
    write("model/notes.txt", "mine")
    assert is_skipped(command)
    assert "also an input" in refuse("tag gold.cupt --model model -o model/vocab/strings.json")


def test_new_built_in_weights_tag_again(workspace, monkeypatch):
    monkeypatch.setattr(fingerprint, "_PACKAGE", workspace / "package")
    monkeypatch.setattr(fingerprint, "_software", fingerprint._software.__wrapped__)
    write("package/pretrained/weights.xz", "old")
    assert [is_skipped(f"{INTO} gold.cupt") for _ in range(2)] == [False, True]
    write("package/pretrained/weights.xz", "newer")
    assert not is_skipped(f"{INTO} gold.cupt")


def test_a_model_replaced_after_the_command_saw_it_is_refused(workspace):
    save_ruler("model", "give up")
    choice = PipelineChoice("model", fingerprint=fingerprint.fingerprint("model"))
    save_ruler("model", "take off")
    with pytest.raises(VmweError, match="not as it was"):
        annotate(choice, [], Settings())


def test_only_phrases_silences_a_models_own_ruler(succeed):
    save_ruler("model", "take off")
    found = succeed(f"{TAG} --model model", "--text", "We take off and gave up.").splitlines()[1:]
    assert len(found) == 1 and "ve up" in found[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gold.cupt --lines", "--lines is for text"),
        ("gold.cupt a.spacy --lines --output-dir out", "--lines is for text"),
        ("--text x --encoding cp1252", "--encoding is"),
        ("a.spacy --encoding cp1252", "--encoding is"),
        ("--text x --input-format spacy", "cannot be read as .spacy"),
        ("- --phrases -", "both come from standard input"),
        ("gold.cupt --model=", "--model is empty"),
        ("gold.cupt --output=", "--output is empty"),
        ("gold.cupt --scheduler= --output-dir out", "--scheduler is empty"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(arguments, message, refuse):
    Path("a.spacy").touch()
    assert message in refuse(f"tag {arguments}")


def test_an_option_may_be_for_some_of_the_inputs(succeed):
    write("a.txt", "gave\nup")
    assert succeed(f"{TAG} gold.cupt a.txt --lines --format text").endswith("gave\nup\n")


def test_the_phrases_have_their_own_encoding(succeed, refuse):
    Path("phrases.txt").write_text("sauté up\tfry à la minute", "utf-16")
    Path("a.txt").write_text("We sauté it up.", "cp1252")
    command = f"{TAG} a.txt --encoding cp1252"
    assert "phrases.txt, line 1" in (message := refuse(command)) and "--phrases-encoding" in message
    assert "sauté up  MWE  1.00  fry à la minute" in succeed(f"{command} --phrases-encoding utf-16")


@pytest.mark.parametrize("source", ["a.txt", "a.txt --n-process 2", "gold.cupt"])
@pytest.mark.parametrize("kind", ["text", "jsonl", "html"])
def test_a_headword_and_its_meaning_are_shown(source, kind, succeed):
    write("a.txt", "She gave it up.")
    write("phrases.txt", "to give sth up\tabandon for good")
    shown = succeed(f"{TAG} {source} --format {kind}")
    assert "give sth up" in shown and "abandon for good" in shown


@pytest.mark.parametrize("names", ["a.txt b.txt", "a.cupt b.cupt"])
def test_the_first_file_of_a_glob_is_not_taken_for_the_output(names, succeed, refuse):
    for name in names.split():
        shutil.copyfile("gold.cupt", name)
    first = Path(names.split()[0])
    assert "--force" in refuse(f"{TAG} -o {names}")
    assert first.read_bytes() == Path("gold.cupt").read_bytes()
    succeed(f"{TAG} -o {names} --force")
    assert first.read_bytes() != Path("gold.cupt").read_bytes()


def test_our_own_output_is_replaced_until_it_is_edited(succeed, refuse):
    Path("out.txt").touch()
    for text in "First.", "Second.":
        succeed(f"{TAG} --text {text} -o out.txt")
        assert Path("out.txt").read_text() == f"{text}\n"
    write("out.txt", "Corrected.")
    assert "has been changed" in refuse(f"{TAG} --text Third. -o out.txt")
    assert Path("out.txt").read_text() == "Corrected."
