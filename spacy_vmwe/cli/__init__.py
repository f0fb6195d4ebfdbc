"""The `spacy-vmwe` command."""

import typer

from .convert import convert
from .evaluate import evaluate
from .failures import PlainFailures, exit_on_termination
from .lexicon import lexicon
from .stats import stats
from .tag import tag
from .train import train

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


app.command()(tag)
app.command()(lexicon)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(train)
app.command()(evaluate)
app.command()(convert)
app.command()(stats)


def main() -> None:
    exit_on_termination()
    app(prog_name="spacy-vmwe")
