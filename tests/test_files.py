import os

import pytest

from spacy_vmwe import VmweError
from spacy_vmwe.files import atomic_directory, atomic_file, read_lines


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


def test_a_folder_of_other_files_is_never_replaced(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(VmweError, match="would be lost"), atomic_directory(tmp_path):
        pass
    assert (tmp_path / "thesis.tex").exists()
