"""A variable reaches its step as it was typed, or is refused, on Windows as elsewhere."""

import argparse
import shlex
import sys

import pytest
import srsly
from resources import ROOT, needs
from weasel.util import load_project_config, parse_config_overrides

NAMES = [each["name"] for each in srsly.read_yaml(ROOT / "project" / "project.yml")["commands"]]
PATHS = ["corpus", "recipe", "encoder", "base", "treebank", "corpora", "wordnet"]
SPACED = {name: f"C:/Pat O'Neil/my {name}" for name in PATHS}
SPACED["options"] = "forms-only paths.wordnet='C:/my words'"


class Parsed(BaseException):
    """Stops a step once it has read its arguments."""


def commands(name, variables):
    typed = [word for key, value in variables.items() for word in (f"--vars.{key}", value)]
    project = load_project_config(ROOT / "project", overrides=parse_config_overrides(typed))
    return next(each["script"] for each in project["commands"] if each["name"] == name)


@pytest.fixture
def read(step, monkeypatch):
    """What a command's step makes of its arguments, when they are split as weasel splits them."""
    parse = argparse.ArgumentParser.parse_known_args

    def stop(parser, *arguments):
        known, rest = parse(parser, *arguments)
        values = {key: getattr(value, "language", value) for key, value in vars(known).items()}
        raise Parsed(values | {"rest": rest})

    def read(command, windows):
        _, flag, module, *arguments = shlex.split(command, posix=not windows)
        assert flag == "-m"
        main = step(module).main
        with monkeypatch.context() as patch, pytest.raises(Parsed) as stopped:
            patch.setattr(sys, "argv", [module, *arguments])
            patch.setattr(argparse.ArgumentParser, "parse_known_args", stop)
            main()
        return stopped.value.args[0]

    return read


@needs("matplotlib")
@needs("sklearn")
@needs("transformers")
@pytest.mark.parametrize("variables", [{}, SPACED], ids=["defaults", "spaces"])
@pytest.mark.parametrize("name", NAMES)
def test_every_step_reads_the_same_on_windows(name, variables, read):
    for command in commands(name, variables):
        assert read(command, windows=True) == read(command, windows=False)


@pytest.mark.parametrize("windows", [True, False])
def test_spaces_and_empty_variables_arrive(windows, read):
    (command,) = commands("fit", {key: SPACED[key] for key in ("base", "options")})
    found = read(command, windows)
    assert (found["base"], found["treebank"]) == (SPACED["base"], "")
    options = ["--forms-only", "--paths.wordnet=C:/my words"]
    assert found["rest"] == ["--recipe", "", "--encoder", "", *options]


@pytest.mark.parametrize(
    ("name", "variable", "typed", "arrives"),
    [
        ("wheel", "version", "1.10.0", "1.10.0"),
        ("wheel", "version", '"1.10"', "1.10"),
        ("wheel", "version", "2.0", "2.0"),
        ("convert", "edition", "2.0", "2.0"),
        ("convert", "corpus", "./1.10", "./1.10"),
    ],
)
def test_a_number_that_keeps_its_meaning_arrives(name, variable, typed, arrives, read):
    (command,) = commands(name, {variable: typed})
    assert read(command, windows=False)[variable] == arrives


@pytest.mark.parametrize(
    ("name", "variable", "remedy"),
    [
        ("wheel", "version", "1.10.0"),
        ("convert", "corpus", "./1.10"),
        ("base", "treebank", "./1.10"),
        ("fit", "base", "./1.10"),
        ("veyn", "corpora", "./1.10"),
    ],
)
def test_a_number_that_may_have_lost_a_zero_is_refused(name, variable, remedy, read, capsys):
    (command,) = commands(name, {variable: "1.10"})
    with pytest.raises(SystemExit):
        read(command, windows=False)
    assert remedy in capsys.readouterr().err
