"""What the trainable components share: batching, thresholds and training."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from thinc.api import Model, Optimizer, set_dropout_rate

from ..core.errors import VmweError
from ..core.mention import Mention
from ..core.threads import one_blas_thread
from ..dictionary.lexicon import TrainingData
from ..dictionary.lists import PhraseList
from ..finding.wordnet import read_senses
from ..lang import DEFAULT_CODE, get_lang
from ..lang.base_forms import has_base_forms
from ..layers.feature_table import rows_since, update_rows
from ..scoring.calibration import LOWEST_THRESHOLD, Calibration, choose_threshold
from ..scoring.examples import aligned_gold
from ..spans import replace_predictions
from ..tagging.verdicts import unlisted
from ..text.batching import annotate_in_batches, by_word_count
from ..text.words import Words
from . import storage
from .built_in import BuiltIn, why_not_built_in
from .evidence import dictionary_readers, gather_evidence
from .gold import gold_for_training, upstream_annotated
from .holder import WeightsHolder
from .rereading import found_in


class VmweComponent(WeightsHolder):
    """Subclasses supply the methods that raise `NotImplementedError`, all on `Words`."""

    def __init__(
        self,
        nlp: Language,
        model: Model,
        name: str,
        *,
        spans_key: str,
        threshold: float | None,
        scorer: Callable | None,
        factory: str,
        built_in: BuiltIn | None,
        phrases: PhraseList,
    ) -> None:
        """built_in: the weights that serve until others are trained or loaded.

        phrases: entries for the model to judge beside those of the language's dictionary.
        """
        self.spans_key, self.factory, self.scorer = spans_key, factory, scorer
        self._nlp = nlp
        super().__init__(nlp.vocab, model, name, _checked(threshold), built_in, phrases)

    def _fit(self, data: TrainingData) -> None:
        """Set up `cfg` and initialize the model."""
        raise NotImplementedError

    def _extend(self, data: TrainingData) -> None:
        """Make room in a trained model for what is new in `data`, beyond what its layers do."""

    def _add_output(self, label: str) -> None:
        """Give a trained model one more category, which it does not predict yet."""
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
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> list[str]:
        return list(self.cfg["labels"])

    def add_label(self, label: str) -> int:
        """Add a category. On a trained model, do so before the optimizer's first update."""
        self._added_labels.append(label)
        if label in self.cfg["labels"]:
            return 0
        if self.is_trained:
            self._add_output(label)
            self._reset_gradients()
        self.cfg["labels"].append(label)
        return 1

    @property
    def is_trained(self) -> bool:
        return "format" in self.cfg

    @property
    def threshold(self) -> float:
        """The lowest score kept: the config's value if it has one, else the calibrated one."""
        override = self.cfg["threshold"]
        return self.cfg["calibrated_threshold"] if override is None else override

    @threshold.setter
    def threshold(self, value: float) -> None:
        self.cfg.update(threshold=None, calibrated_threshold=_checked(value))

    def add_phrases(self, phrases: Iterable[str]) -> None:
        """Judge these too. Each is a line of a phrase list."""
        self.phrase_list.add(phrases)

    @property
    def has_judge(self) -> bool:
        """Whether it scores each match of a dictionary, and has had some to learn from."""
        judges = {node.name for node in dictionary_readers(self.model)} - {"feature_embed"}
        return bool(judges) and self.cfg.get("saw_matches", True)

    @property
    def reads_text(self) -> bool:
        """Whether it needs no annotation, and learned from spaCy's tokens and not a corpus's."""
        return self.cfg.get("reads_text", False)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        return annotate_in_batches(self, stream, batch_size)

    def predict(self, docs: Iterable[Doc], floor: float | None = None) -> list[list[Mention]]:
        """Each doc's expressions, down to a score of `floor`, by default the threshold."""
        return self._predict(list(docs), floor, from_corpus=False)

    def _predict(
        self, docs: list[Doc], floor: float | None, from_corpus: bool
    ) -> list[list[Mention]]:
        self._require_weights()
        floor = max(self.threshold if floor is None else floor, LOWEST_THRESHOLD)
        find = partial(self._find, floor=floor)
        with self._threads():
            if docs and not from_corpus:
                return found_in(docs, find, self._nlp, self.name, self.reads_text)
            if not docs or not len(words := Words(docs, from_corpus)):
                return [[] for _ in docs]
            return words.to_docs(find(words))

    def _threads(self) -> AbstractContextManager:
        """An encoder's products are large, and it may share numpy's BLAS."""
        tok2vec = self.model.maybe_get_ref("tok2vec")
        return nullcontext() if tok2vec is not None and tok2vec.shims else one_blas_thread()

    def set_annotations(self, docs: Iterable[Doc], mentions: Iterable[list[Mention]]) -> None:
        for doc, found in zip(docs, mentions):
            replace_predictions(doc, found, self.spans_key)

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
        docs = [example.predicted for example in examples]
        if not docs or not len(words := Words(docs, from_corpus=True)):
            return losses
        gold, unknown = gold_for_training(words, examples, self.spans_key)
        if new := {mention.category for mention in gold}.difference(self.labels):
            raise VmweError(
                f"{self.name} lacks the category {min(new)!r}. Call its add_label before training."
            )
        set_dropout_rate(self.model, drop)
        with self._threads():
            losses[self.name] += self._learn(words, gold, unknown)
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        if not self._new_rows:
            super().finish_update(sgd)
            return
        for table, rows in self._new_rows:
            update_rows(table, rows, sgd)
        self._reset_gradients()

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        word_lists: dict[str, str | None] | None = None,
        wordnet: str | None = None,
        english_inflections: bool = False,
        built_in_dictionary: bool = True,
        from_built_in: bool = False,
    ) -> None:
        """Learn the categories, lexicon and vocabulary, and start the weights from scratch.

        word_lists: names and paths of phrase files, whose entries become features.
        wordnet: the folder of WordNet's database, whose semantic classes a finder can use.
        english_inflections: match English words by their base forms, without a lemmatizer.
        built_in_dictionary: let a model that reads a dictionary have the language's own.
        from_built_in: keep the built-in model and add to it, instead of starting from scratch.
        """
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        if from_built_in and (
            wordnet or any((word_lists or {}).values()) or not built_in_dictionary
        ):
            raise VmweError(
                "The built-in weights keep their own word lists, dictionary and WordNet classes."
            )
        wanted = {*self._added_labels, *(labels or ()), *(() if self.is_trained else self.labels)}
        examples = [eg for eg in get_examples() if self.spans_key in eg.reference.spans]
        # `nlp.initialize()` and `spacy assemble` give no examples; the built-in model still serves.
        if from_built_in or not examples:
            self._start_from_built_in()
            if from_built_in and not self.is_trained:
                raise VmweError(f"{self.name} has nothing to continue from. {self._why_untrained}")
            for label in () if from_built_in else sorted(wanted):
                self.add_label(label)
        if not examples:
            return
        examples = upstream_annotated(examples, nlp, self.name)
        words = Words([example.predicted for example in examples], from_corpus=True)
        gold, _ = gold_for_training(words, examples, self.spans_key)
        categories = sorted(wanted.union(mention.category for mention in gold))
        if from_built_in:
            self._fit_further(TrainingData(words, gold), categories)
            return
        if not gold:
            raise self._nothing_to_learn()
        code = self.vocab.lang or ""
        evidence = gather_evidence(
            self._configured_model,
            get_lang(code),
            self.phrase_list,
            word_lists or {},
            built_in_dictionary,
        )
        data = TrainingData(
            words,
            gold,
            evidence.word_lists,
            get_lang(DEFAULT_CODE).base_forms() if english_inflections else {},
            read_senses(wordnet) if wordnet else {},
            code if has_base_forms(code) and not english_inflections else "",
        )
        self._fit_from_scratch(data, evidence.cfg | {"labels": categories})
        if nlp is not None:
            self.declare_requirements(nlp)

    def _fit_from_scratch(self, data: TrainingData, cfg: dict[str, Any]) -> None:
        had_weights = self.is_trained and self.model is self._configured_model
        self._start_afresh()
        self.cfg |= cfg
        self._dictionary.choose(self.cfg)
        # thinc resizes no layer that has weights.
        for node in self.model.walk() if had_weights else ():
            for name in node.param_names:
                node.set_param(name, None)
        if dictionary_readers(self.model):
            self.cfg["saw_matches"] = bool(self._dictionary(data.words))
        self._call_layers("fit", data)
        self._fit(data)
        self._reset_gradients()
        self.cfg["format"] = storage.FORMAT

    def _fit_further(self, data: TrainingData, categories: list[str]) -> None:
        """Only features that are new in `data` will learn, so other text is tagged as before."""
        if new := set(categories).difference(self.labels):
            raise VmweError(
                f"The built-in model has no category {min(new)!r}. Use {', '.join(self.labels)}."
            )
        if self.has_judge:
            # As entries, new expressions are also found in other forms and places.
            for mention in unlisted(data.mentions, self._dictionary(data.words)):
                if (phrase := data.words.dictionary_form(mention)).replace(" ", "").isalpha():
                    self.add_phrases([f"{phrase}\t{mention.category}"])
        known = {node: node.attrs["known"] for node in self.model.walk() if "known" in node.attrs}
        self._call_layers("extend", data)
        self._extend(data)
        self._new_rows = [(table, rows_since(table, old)) for table, old in known.items()]

    def _call_layers(self, hook: str, data: TrainingData) -> None:
        for node in self.model.walk():
            if hook in node.attrs:
                node.attrs[hook](node, data)

    def _reset_gradients(self) -> None:
        """thinc keeps the gradients of parameters that have since changed their shapes."""
        for node in self.model.walk():
            for name in node.grad_names:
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
            for mentions in self._predict(docs, LOWEST_THRESHOLD, from_corpus=True)
        ]
        gold = [aligned_gold(example, self.spans_key) or [] for example in annotated]
        # A built-in threshold was chosen on far more text than a user's corrections hold.
        fixed = self.threshold if "architecture" in self.cfg else self.cfg["threshold"]
        calibration = choose_threshold(gold, found, fixed)
        self.cfg["calibrated_threshold"] = calibration.threshold
        return calibration

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        kwargs["spans_key"] = self.spans_key
        scores = self.scorer(examples, **kwargs) if self.scorer else {}
        # Score weights belong to a factory, so the weighted name may not depend on `spans_key`.
        return {**scores, f"{self.factory}_f": scores.get(f"spans_{self.spans_key}_f")}

    def _require_weights(self) -> None:
        if self.phrase_list and self.is_trained and not self.has_judge:
            raise VmweError(
                f"{self.name}'s model cannot judge phrases. Give them to a vmwe_ruler instead."
            )
        if not self.is_trained:
            raise VmweError(
                f"{self.name} has no weights. {self._why_untrained} To train your own, run "
                f"`spacy-vmwe train TRAIN.cupt --lang {self.vocab.lang or 'xx'} --output DIR`, "
                "and open the result with spacy.load(DIR)."
            )

    @property
    def _why_untrained(self) -> str:
        return why_not_built_in(self.vocab.lang or "", self.factory)

    def _nothing_to_learn(self) -> VmweError:
        return VmweError(
            f"{self.name} has no expression to learn from. Initialize it with examples whose "
            f"reference docs have some under spans[{self.spans_key!r}]; blind docs don't count."
        )


def _checked(threshold: float | None) -> float | None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise VmweError(f"The threshold must be between 0 and 1, not {threshold}.")
    return threshold
