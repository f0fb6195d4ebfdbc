"""What the experiments of Walsh et al. (2022) share: Irish data, one recipe, and its runs."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from spacy.language import Language

from common.runs import METRICS, evaluate, parseme, remembered, train_and_score, write_table
from common.steps import StepParser
from spacy_vmwe.core.errors import VmweError
from spacy_vmwe.core.files import atomic_bytes
from spacy_vmwe.recipes import load_recipe, without_dictionary
from spacy_vmwe.recipes.overrides import parse_overrides

SCHEMES = ("iob2", "iob2-double", "bigappy-unicrossy")
TAGGER = "components.vmwe_tagger"
NOTHING_FOUND = {"p": 0.0, "r": 0.0, "f": 0.0, "filtered_p": 0.0, "filtered_f": 0.0}


class Experiment:
    """Reads the command line, on which any --section.key VALUE overrides every run's config."""

    def __init__(self, name: str, parser: StepParser) -> None:
        parser.add_argument("--recipe", help="[default: bigru]")
        parser.add_argument("--encoder", help="a Hugging Face model, for the transformer recipes")
        self.args, options = parser.parse_known_args()
        self.recipe, encoder = self.args.recipe or "bigru", self.args.encoder
        self.overrides = without_dictionary(self.recipe) | parse_overrides(options)
        self.overrides |= {"paths.encoder": encoder} if encoder else {}
        self.config = load_recipe(self.recipe, self.overrides)
        self.splits = parseme(self.args.corpora, "GA")
        self.name = "-".join(Path(part).stem for part in (name, self.recipe, encoder) if part)

    def run(
        self,
        overrides: dict[str, Any],
        split: str,
        splits: dict[str, Path] | None = None,
        inspect: Callable[[Language], dict] = lambda nlp: {},
    ) -> dict:
        """One run's scores. A model that predicts nothing is a result here, not a failure."""
        settings = self.recipe, "GA", splits or self.splits, overrides | self.overrides, split

        def compute() -> dict:
            shown = (f"{key.rpartition('.')[2]}={value}" for key, value in overrides.items())
            print(f"Training {self.recipe}:", *shown, flush=True)
            try:
                return train_and_score(*settings, inspect=inspect)
            except VmweError as error:
                if "predicts nothing" not in str(error):
                    raise
                return NOTHING_FOUND

        return remembered("walsh", settings, compute)

    def tag(self, scheme: str, decoder: str, splits: dict[str, Path] | None = None) -> list[dict]:
        """Each seed's test scores, with single-token predictions and, as `filtered_`, without."""
        if "vmwe_tagger" not in self.config["components"]:
            raise VmweError(f"The {self.recipe} recipe has no tagger, so no labelling scheme.")

        def filtered(nlp: Language) -> dict:
            nlp.get_pipe("vmwe_tagger").single_tokens = False
            scores = evaluate(nlp, (splits or self.splits)["test"])
            return {f"filtered_{key}": scores[key] for key in "pf"}

        tagger = {"scheme": scheme, "decoder": decoder, "single_tokens": True}
        # The paper keeps every tag that wins, with no threshold.
        tagger |= {"threshold": 0.0} if decoder == "argmax" else {}
        overrides = {f"{TAGGER}.{key}": value for key, value in tagger.items()}
        return [
            self.run(overrides | {"system.seed": seed}, "test", splits, filtered)
            for seed in range(self.args.seeds)
        ]

    def write(self, header: Sequence[str], rows: Sequence[Sequence], figure: Figure) -> None:
        write_table(self.name, header, rows)
        figure.suptitle(self.name)
        with atomic_bytes(METRICS / f"{self.name}.png") as file:
            figure.savefig(file, format="png", dpi=120)


def bar_chart(groups: Sequence[str], series: dict[str, Sequence[float]]) -> Figure:
    figure = Figure((8, 1.5 + 0.17 * len(groups) * len(series)), layout="constrained")
    axes, height = figure.subplots(), 0.8 / len(series)
    for at, (label, values) in enumerate(series.items()):
        axes.barh([row + at * height for row in range(len(groups))], values, height, label=label)
    axes.set_yticks([row + 0.4 - height / 2 for row in range(len(groups))], groups)
    axes.set_xlabel("MWE-based F1, test")
    axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=len(series))
    return figure
