"""What the trainable components share: batching, thresholds, gold data and saving."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from . import english, pretrained
from .batching import annotate_in_batches, by_word_count
from .calibration import LOWEST_THRESHOLD, Calibration, choose_threshold
from .errors import VmweError
from .expression import set_mentions
from .finding.phrases import read_phrases
from .finding.wordnet import read_senses
from .gold import gold_for_training, upstream_annotated
from .lexicon import TrainingData
from .mention import Mention
from .scoring.examples import aligned_gold
from .words import Words

FORMAT = 1


class VmweComponent(TrainablePipe):
    """Subclasses supply `_fit`, `_find` and `_learn`, all on `Words`."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        spans_key: str,
        threshold: float | None,
        scorer: Callable | None,
        factory: str,
    ) -> None:
        """factory: names the English weights that serve until others are trained or loaded."""
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.spans_key, self.factory = spans_key, factory
        self.cfg: dict[str, Any] = {"threshold": _checked(threshold)}
        self._blank_model: Model | None = None
        self._start_afresh()

    def _fit(self, data: TrainingData) -> None:
        """Set up `cfg` and initialize the model."""
        raise NotImplementedError

    def _find(self, words: Words, floor: float) -> list[Mention]:
        """Expressions that score `floor` or more. A higher floor may only remove some."""
        raise NotImplementedError

    def _learn(self, words: Words, gold: list[Mention], unknown: Sequence[int]) -> float:
        """Backpropagate, learning nothing from the `unknown` words, and return the loss."""
        raise NotImplementedError

    @property
    def labels(self) -> tuple[str, ...]:
        """The categories."""
        if not self.cfg["labels"] and self.vocab.lang == "en":
            return tuple(pretrained.read_labels()[self.factory])
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> list[str]:
        return list(self.cfg["labels"])

    def add_label(self, label: str) -> int:
        if label in self.cfg["labels"]:
            return 0
        if self.is_trained:
            raise VmweError(f"{self.name} cannot gain the category {label!r}. Train it afresh.")
        self.cfg["labels"].append(label)
        return 1

    @property
    def is_trained(self) -> bool:
        return "format" in self.cfg

    @property
    def threshold(self) -> float:
        """The lowest score kept: the config's value if it has one, else the calibrated one."""
        self._use_built_in()
        override = self.cfg["threshold"]
        return self.cfg["calibrated_threshold"] if override is None else override

    @threshold.setter
    def threshold(self, value: float) -> None:
        self._use_built_in()
        self.cfg.update(threshold=None, calibrated_threshold=_checked(value))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        return annotate_in_batches(self, stream, batch_size)

    def predict(self, docs: Iterable[Doc], floor: float | None = None) -> list[list[Mention]]:
        """Each doc's expressions, down to a score of `floor`, by default the threshold."""
        docs = list(docs)
        self._require_weights()
        if not docs or not len(words := Words(docs)):
            return [[] for _ in docs]
        floor = max(self.threshold if floor is None else floor, LOWEST_THRESHOLD)
        return words.to_docs(self._find(words, floor))

    def set_annotations(self, docs: Iterable[Doc], mentions: Iterable[list[Mention]]) -> None:
        for doc, found in zip(docs, mentions):
            set_mentions(doc, found, self.spans_key)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        if not self.is_trained:
            raise self._nothing_to_learn()
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if examples and len(words := Words([example.predicted for example in examples])):
            set_dropout_rate(self.model, drop)
            gold, unknown = gold_for_training(words, examples, self.spans_key)
            for category in {mention.category for mention in gold}:
                self.add_label(category)
            losses[self.name] += self._learn(words, gold, unknown)
            if sgd:
                self.finish_update(sgd)
        return losses

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        word_lists: dict[str, str | None] | None = None,
        wordnet: str | None = None,
        english_inflections: bool = False,
        from_built_in: bool = False,
    ) -> None:
        """Learn the categories, lexicon and vocabulary, and start the weights from scratch.

        word_lists: names and paths of phrase files, whose entries become features.
        wordnet: the folder of WordNet's database, whose semantic classes a finder can use.
        english_inflections: match English words by their base forms, without a lemmatizer.
        from_built_in: keep the built-in English model, to train it further.
        """
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        retraining = self.is_trained
        added = [] if retraining else self.label_data
        self._start_afresh()
        if from_built_in:
            self._use_built_in()
            if not self.is_trained:
                raise VmweError("Built-in weights exist for English with the default model only.")
            return
        examples = [eg for eg in get_examples() if self.spans_key in eg.reference.spans]
        if not examples:
            # `nlp.initialize()` and `spacy assemble` come here; the built-in model still serves.
            return
        examples = upstream_annotated(examples, nlp, self.name)
        words = Words([example.predicted for example in examples])
        gold, _ = gold_for_training(words, examples, self.spans_key)
        if not gold:
            raise self._nothing_to_learn()
        data = TrainingData(
            words,
            gold,
            {name: read_phrases(path) for name, path in (word_lists or {}).items() if path},
            english.base_forms() if english_inflections else {},
            read_senses(wordnet) if wordnet else {},
        )
        self.cfg["labels"] = sorted({*added, *(labels or ()), *(m.category for m in gold)})
        self._fit_from_scratch(data, retraining)
        self.cfg["format"] = FORMAT
        if nlp is not None:
            self.declare_requirements(nlp)

    def _fit_from_scratch(self, data: TrainingData, retraining: bool) -> None:
        nodes = list(self.model.walk())
        # thinc resizes no layer that has weights, and keeps the old shapes' gradients.
        with_gradients = [(node, name) for node in nodes for name in node.grad_names]
        for node in nodes:
            for name in node.param_names if retraining else ():
                node.set_param(name, None)
        for node in nodes:
            if "fit" in node.attrs:
                node.attrs["fit"](node, data)
        self._fit(data)
        for node, name in with_gradients:
            node.set_grad(name, node.ops.xp.zeros_like(node.get_param(name)))

    def declare_requirements(self, nlp: Language) -> None:
        """List the extras that our layers need, which `spacy package` cannot find by itself."""
        needed = [name for node in self.model.walk() for name in node.attrs.get("requires", ())]
        if needed:
            nlp.meta["requirements"] = sorted({*nlp.meta.get("requirements", ()), *needed})

    def calibrate(self, examples: Iterable[Example]) -> Calibration:
        """Choose the threshold on held-out examples whose predicted docs are ready for us."""
        annotated = [eg for eg in examples if self.spans_key in eg.reference.spans]
        found = [
            mentions
            for docs in by_word_count(example.predicted for example in annotated)
            for mentions in self.predict(docs, LOWEST_THRESHOLD)
        ]
        gold = [aligned_gold(example, self.spans_key) or [] for example in annotated]
        calibration = choose_threshold(gold, found, self.cfg["threshold"])
        self.cfg["calibrated_threshold"] = calibration.threshold
        return calibration

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        kwargs["spans_key"] = self.spans_key
        scores = self.scorer(examples, **kwargs) if self.scorer else {}
        # Score weights belong to a factory, so the weighted name may not depend on `spans_key`.
        return {**scores, f"{self.factory}_f": scores.get(f"spans_{self.spans_key}_f")}

    def _require_weights(self) -> None:
        self._use_built_in()
        if not self.is_trained:
            raise VmweError(
                f"{self.name} has no weights: built-in ones exist for English with the default "
                "model only. Train a pipeline with `spacy-vmwe train TRAIN.cupt --lang "
                f"{self.vocab.lang or 'xx'} --output DIR`, and open it with spacy.load(DIR)."
            )

    def _nothing_to_learn(self) -> VmweError:
        return VmweError(
            f"{self.name} has no expression to learn from. Initialize it with examples whose "
            f"reference docs have some under spans[{self.spans_key!r}]; blind docs don't count."
        )

    def _start_afresh(self) -> None:
        if self._blank_model is not None:
            self.model, self._blank_model = self._blank_model, None
        self.cfg = {"threshold": self.cfg["threshold"], "calibrated_threshold": 0.3, "labels": []}

    def _use_built_in(self) -> None:
        if self.is_trained or self.vocab.lang != "en":
            return
        cfg, weights = pretrained.read_model(self.factory)
        if self.model.can_from_dict(weights, strict=False):
            # Listeners cannot be copied, but a model that fits these weights has none.
            self._blank_model = self.model.copy()
            self.model.from_dict(weights)
            self.cfg = {**cfg, "threshold": self.cfg["threshold"]}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._use_built_in()
        return super().to_bytes(exclude=exclude)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._use_built_in()
        super().to_disk(Path(path), exclude=exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "VmweComponent":
        return self._load(super().from_bytes, bytes_data, exclude)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "VmweComponent":
        return self._load(super().from_disk, Path(path), exclude)

    def _load(self, load: Callable, source: Any, exclude: Iterable[str]) -> "VmweComponent":
        override = self.cfg["threshold"]
        self._start_afresh()
        load(source, exclude=exclude)
        self.cfg["threshold"] = override
        if self.cfg.get("format", FORMAT) > FORMAT:
            raise VmweError(f"{self.name} was saved by a newer spacy-vmwe. Upgrade to open it.")
        return self


def _checked(threshold: float | None) -> float | None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise VmweError(f"The threshold must be between 0 and 1, not {threshold}.")
    return threshold
