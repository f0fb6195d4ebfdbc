"""Series 1 of Walsh et al. (2022): vary one hyperparameter at a time, and score on Irish dev."""

from typing import Any

from matplotlib.figure import Figure
from spacy.util import dot_to_object

from common.runs import arguments
from common.steps import run

from .walsh import Experiment

# The paper's Table 1, with the first ten of its seeds.
FACTORS = {
    "epochs": [5, 10, 15, 20, 25, 30, 35, 40],
    "batch-size": [1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20],
    "learn-rate": [1e-6, 2e-6, 1e-5, 2e-5, 1e-4, 2e-4, 1e-3, 2e-3, 1e-2, 2e-2, 0.1, 0.2],
    "tuned-layers": [0, 4, "all"],
    "seed": list(range(5, 55, 5)),
}
# As in the paper, a fixed number of epochs, of which the last is kept.
DEFAULTS = {"epochs": 20, "batch-size": 8, "seed": 10}
TO_THE_END = {"training.max_steps": 0, "training.patience": 0, "training.eval_frequency": 10**9}


def encoder_section(experiment: Experiment) -> str | None:
    for name, component in experiment.config["components"].items():
        if "tuned_layers" in (component["model"].get("tok2vec") or {}):
            return f"components.{name}.model.tok2vec"
    return None


def overrides(factor: str, value: Any, encoder: str | None, is_frozen: bool) -> dict[str, Any]:
    if factor == "seed":
        # Stability is a claim about the recipe as it ships.
        return {"system.seed": value}
    chosen = DEFAULTS | {factor: value}
    batcher = {"@batchers": "spacy.batch_by_sequence.v1", "size": chosen["batch-size"]}
    settings = TO_THE_END | {
        "system.seed": chosen["seed"],
        "training.max_epochs": chosen["epochs"],
        "training.batcher": batcher,
    }
    if factor == "learn-rate":
        settings[f"{'training.optimizer' if is_frozen else encoder}.learn_rate"] = value
    if factor == "tuned-layers":
        settings[f"{encoder}.tuned_layers"] = -1 if value == "all" else value
    return settings


def plot(results: dict[str, list[dict]]) -> Figure:
    figure = Figure((3.4 * len(results), 3.6), layout="constrained")
    panels = figure.subplots(1, len(results), sharey=True, squeeze=False)[0]
    for axes, (factor, runs) in zip(panels, results.items()):
        style = "o" if factor == "seed" else "o-"
        axes.plot(list(map(str, FACTORS[factor])), [each["f"] for each in runs], style)
        axes.set_xlabel(factor)
        axes.tick_params("x", rotation=90)
    panels[0].set_ylabel("MWE-based F1, dev")
    panels[0].set_ylim(bottom=0)
    return figure


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--factor", action="append", choices=list(FACTORS))
    experiment = Experiment("sweep", parser)
    encoder = encoder_section(experiment)
    is_frozen = not encoder or not dot_to_object(experiment.config, f"{encoder}.tuned_layers")
    results = {
        factor: [
            experiment.run(overrides(factor, value, encoder, is_frozen), "dev")
            for value in FACTORS[factor]
        ]
        for factor in experiment.args.factor or FACTORS
        if encoder or factor != "tuned-layers"
    }
    if not results:
        raise SystemExit(f"Error: The {experiment.recipe} recipe has no encoder layers to tune.")
    rows = [
        [factor, str(value), each["p"], each["r"], each["f"]]
        for factor, runs in results.items()
        for value, each in zip(FACTORS[factor], runs)
    ]
    experiment.write(["Factor", "Value", "P", "R", "F1"], rows, plot(results))
    for factor, runs in results.items():
        print(f"{factor}: {sum(not each['f'] for each in runs)} of {len(runs)} runs found nothing")


if __name__ == "__main__":
    run(main)
