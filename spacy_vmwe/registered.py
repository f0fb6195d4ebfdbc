"""The names that configs may use. Each imports its implementation only when it is called."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

from spacy.util import registry
from thinc.api import Model, Optimizer

from .core.errors import VmweError


@registry.architectures("spacy_vmwe.Tagger.v1")
def tagger_model(tok2vec: Model, judge: Model | None = None, vectors: Model | None = None) -> Model:
    from .tagging.model import TaggerModel

    return TaggerModel(tok2vec, judge, vectors)


@registry.architectures("spacy_vmwe.Judge.v1")
def judge(
    width: int,
    cohesion_width: int,
    hidden_records: float,
    min_count: int,
    max_rows: int,
    tag_weight: float = 0.0,
) -> Model:
    from .tagging.judge import Judge

    return Judge(width, cohesion_width, hidden_records, min_count, max_rows, tag_weight)


@registry.architectures("spacy_vmwe.WordTable.v1")
def word_table(source: str, width: int, max_words: int) -> Model:
    from .layers.word_table import WordTable

    return WordTable(source, width, max_words)


@registry.architectures("spacy_vmwe.BiGRU.v1")
def bigru(embed: Model, width: int, depth: int) -> Model:
    from .layers.bigru import BiGRU

    return BiGRU(embed, width, depth)


@registry.architectures("spacy_vmwe.FeatureEmbed.v1")
def feature_embed(
    width: int,
    attrs: list[str],
    prefixes: list[int],
    suffixes: list[int],
    stems: list[int],
    dropout: float,
    min_count: int,
    max_rows: int,
    dictionary: bool = False,
) -> Model:
    from .layers.feature_embed import FeatureEmbed

    return FeatureEmbed(
        width, attrs, prefixes, suffixes, stems, dropout, min_count, max_rows, dictionary
    )


@registry.architectures("spacy_vmwe.WithEncoded.v1")
def with_encoded(embed: Model) -> Model:
    from .layers.with_encoded import WithEncoded

    return WithEncoded(embed)


@registry.architectures("spacy_vmwe.VeynEmbed.v1")
def veyn_embed(width: int, word2vec: bool) -> Model:
    from .layers.veyn_embed import VeynEmbed

    return VeynEmbed(width, word2vec)


@registry.architectures("spacy_vmwe.Transformer.v1")
def transformer(
    name: str, layers: int | None, tuned_layers: int, learn_rate: float, precision: str
) -> Model:
    if not find_spec("transformers"):
        raise VmweError(
            "Transformer models need torch and transformers. Install this package with its "
            '`transformers` extra: pip install ".[transformers]" in its folder.'
        )
    from .layers.transformer import Transformer

    return Transformer(name, layers, tuned_layers, learn_rate, precision)


@registry.architectures("spacy_vmwe.Finder.v1")
def finder_model(
    features: str,
    without: list[str],
    hidden_width: int,
    dropout: float,
    min_count: int,
    max_rows: int,
    hopeless: int,
    tok2vec: Model | None = None,
    tagger: Model | None = None,
    dictionary: bool = False,
) -> Model:
    """`hopeless` is `max_misses`, under the name that saved configs have."""
    from .finding.model import FinderModel

    return FinderModel(
        features,
        without,
        hidden_width,
        dropout,
        min_count,
        max_rows,
        hopeless,
        tok2vec,
        tagger,
        dictionary,
    )


@registry.misc("spacy_vmwe.pattern_suggester.v1")
def pattern_suggester(min_precision: float) -> Callable:
    from .finding.suggesters import PatternSuggester

    return PatternSuggester(min_precision)


@registry.misc("spacy_vmwe.particle_suggester.v1")
def particle_suggester(neighbours: bool) -> Callable:
    from .finding.suggesters import ParticleSuggester

    return ParticleSuggester(neighbours)


@registry.misc("spacy_vmwe.marked_suggester.v1")
def marked_suggester(spans_key: str) -> Callable:
    from .finding.suggesters import MarkedSuggester

    return MarkedSuggester(spans_key)


@registry.scorers("spacy_vmwe.scorer.v1")
def scorer() -> Callable:
    from .scoring.examples import score_examples

    return score_examples


@registry.readers("spacy_vmwe.Corpora.v1")
def corpora(
    train_path: str | list[str] | None,
    dev_path: str | None,
    base: str | None = None,
    forms_only: bool = False,
    held_out: float = 0.15,
    encoding: str = "utf-8",
    categories: list[str] | None = None,
) -> dict[str, Callable]:
    from .training.corpora import Corpora

    both = Corpora(train_path, dev_path, base, forms_only, held_out, encoding, categories)
    return {"train": both.train, "dev": both.dev}


@registry.batchers("spacy_vmwe.batch_by_share.v1")
def batch_by_share(batches: int, min_words: int, max_words: int) -> Callable:
    from .training.batcher import BatchByShare

    return BatchByShare(batches, min_words, max_words)


@registry.optimizers("spacy_vmwe.Nadam.v1")
def nadam(learn_rate: float) -> Optimizer:
    from .training.nadam import Nadam

    return Nadam(learn_rate)


@registry.callbacks("spacy_vmwe.calibrate.v1")
def calibrate() -> Callable[[Any], Any]:
    from .training.calibrate import CalibrateOnDev

    return CalibrateOnDev()
