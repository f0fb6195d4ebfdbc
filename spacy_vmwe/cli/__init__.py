"""The `spacy-vmwe` command. Each command imports its heavy parts only when it runs."""

import typer

from .failures import PlainFailures, exit_on_termination

app = typer.Typer(
    cls=PlainFailures,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def _commands() -> None:
    """Find verbal multiword expressions, and train and score the models that do."""


def main() -> None:
    exit_on_termination()
    app(prog_name="spacy-vmwe")
