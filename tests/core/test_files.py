import os
from pathlib import Path

import pytest
import spacy

from spacy_vmwe import VmweError
from spacy_vmwe.core.files import atomic_directory, atomic_file, read_lines


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz", "new/folder/a.xz"])
def test_what_is_written_reads_back(name, tmp_path):
    with atomic_file(tmp_path / name) as file:
        file.write("é\r\nb")
    assert list(read_lines(tmp_path / name)) == ["é\r\n", "b"]


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_file(tmp_path / "a") as file:
        file.write("new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")
def test_links_and_permissions_are_kept(tmp_path):
    (tmp_path / "a").touch(mode=0o600)
    (tmp_path / "link").symlink_to("a")
    with atomic_file(tmp_path / "link") as file:
        file.write("new")
    assert ((tmp_path / "a").read_text(), (tmp_path / "a").stat().st_mode & 0o777) == ("new", 0o600)


def test_a_folder_is_replaced_only_on_success(tmp_path):
    for version in "12":
        with atomic_directory(tmp_path / "model") as folder:
            (folder / "meta.json").write_text(version)
    with pytest.raises(OSError), atomic_directory(tmp_path / "model") as folder:
        (folder / "meta.json").write_text("3")
        raise OSError
    assert [path.read_text() for path in tmp_path.rglob("meta.json")] == ["2"]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def fill(folder, names, text):
    for name in names.split():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def save(path, names, text):
    with atomic_directory(path) as folder:
        fill(folder, names, text)


def assert_refused_on_entry(path, message):
    before = contents(path)
    with pytest.raises(VmweError, match=message), atomic_directory(path):
        pytest.fail("the work was begun")
    assert contents(path) == before


@pytest.mark.parametrize("meta", ["", "{}", "[]", '{"performance": 1}'])
def test_a_folder_of_other_files_is_never_replaced(meta, tmp_path):
    fill(tmp_path, "thesis.tex meta.json", meta)
    assert_refused_on_entry(tmp_path, "would be lost")


def unrecorded_pipeline(path, factory, scores):
    nlp = spacy.blank("xx")
    nlp.add_pipe("sentencizer")
    nlp.meta["performance"] = dict.fromkeys(scores.split(), 0.5)
    nlp.to_disk(path)
    with open(path / "config.cfg", "a") as config:
        config.write(f'\n[components.last]\nfactory = "{factory}"\n')
    fill(path, "last/cfg last/model", "old")


@pytest.mark.parametrize(
    ("factory", "scores"),
    [
        ("spancat", "spans_sc_p spans_sc_r spans_sc_f"),
        ("vmwe_tagger", ""),
        ("vmwe_tagger", "spans_vmwe_p spans_vmwe_r spans_vmwe_f vmwe_tagger_loss"),
    ],
)
def test_a_pipeline_that_train_did_not_save_is_not_ours(factory, scores, tmp_path):
    unrecorded_pipeline(tmp_path, factory, scores)
    assert_refused_on_entry(tmp_path, "not from an earlier run")


def test_a_pipeline_from_before_records_is_replaced_around_a_users_notes(tmp_path):
    unrecorded_pipeline(tmp_path, "vmwe_tagger", "spans_vmwe_p spans_vmwe_r spans_vmwe_f")
    fill(tmp_path, "model last/notes.txt", "mine")
    save(tmp_path, "meta.json", "new")
    now = contents(tmp_path)
    del now[".spacy-vmwe-pipeline.json"]
    assert now == {"meta.json": b"new", "model": b"mine", "last/notes.txt": b"mine"}


def test_a_users_files_stay_and_our_stale_ones_go(tmp_path):
    save(tmp_path, "meta.json a/model b/model tokenizer/cfg", "old")
    fill(tmp_path, "README a/notes", "mine")
    with atomic_directory(tmp_path) as folder:
        fill(folder, "meta.json c/model tokenizer", "new")
        fill(tmp_path, "written-meanwhile", "mine")
    now = contents(tmp_path)
    del now[".spacy-vmwe-pipeline.json"]
    assert now == dict.fromkeys(
        ["README", "a/notes", "written-meanwhile"], b"mine"
    ) | dict.fromkeys(["meta.json", "c/model", "tokenizer"], b"new")
    assert not (tmp_path / "b").exists()


def test_an_edited_file_is_no_longer_ours(tmp_path):
    save(tmp_path, "meta.json config.cfg", "old")
    fill(tmp_path, "config.cfg", "odd")
    assert_refused_on_entry(tmp_path, r"config\.cfg has been changed")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links")
def test_nothing_is_deleted_through_a_link(tmp_path):
    save(tmp_path / "model", "meta.json vocab/vectors", "old")
    (tmp_path / "model/vocab").rename(tmp_path / "shared")
    (tmp_path / "model/vocab").symlink_to(tmp_path / "shared")
    assert_refused_on_entry(tmp_path / "model", "vectors has been changed")


def test_a_users_file_in_the_way_costs_neither_it_nor_the_new_folder(tmp_path):
    save(tmp_path / "model", "meta.json a/model", "old")
    fill(tmp_path / "model", "z", "mine")
    before = contents(tmp_path / "model")
    with pytest.raises(VmweError, match=r"output is in .*model\.new-"):
        save(tmp_path / "model", "meta.json b/model z/model", "new")
    (kept,) = tmp_path.glob("model.new-*")
    assert contents(tmp_path / "model") == before
    assert contents(kept).keys() >= {"meta.json", "b/model", "z/model"}


@pytest.mark.parametrize("moves", range(6))
def test_an_interruption_while_files_are_exchanged_is_undone(moves, tmp_path, monkeypatch):
    save(tmp_path / "model", "meta.json a/model", "old")
    before, rename, left = contents(tmp_path), Path.rename, iter(range(moves, -99, -1))

    def interrupted(path, target):
        rename(path, target)
        if not next(left):
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save(tmp_path / "model", "meta.json b/model", "new")
    assert contents(tmp_path) == before
