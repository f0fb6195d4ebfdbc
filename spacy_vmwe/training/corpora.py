"""The training reader. spaCy's own drops span groups and retokenizes the corpus."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import logger
from spacy.vocab import Vocab

from ..core.errors import VmweError
from ..core.mention import Mention
from ..corpus.contractions import running_text
from ..corpus.docbin import SOURCE_KEY, is_docbin, read_docs
from ..corpus.docs import sentence_to_doc
from ..corpus.formats import read_corpus
from ..corpus.predict import OUR_FACTORIES
from ..corpus.reshaping import is_among
from ..corpus.respacing import respaced
from ..corpus.sentence import is_rejected
from ..corpus.surface import project, token_ranges
from ..lang import get_lang
from ..pipeline.component import VmweComponent
from ..pipeline.loading import load_model
from ..spans import DEFAULT_KEY, get_mentions, set_mentions
from .columns import with_shared_columns

# Neighbouring sentences share topics and expressions, so they are held out together.
BLOCK = 10


class Corpora:
    """Train and dev examples from corpora of any format. Blind sentences are left out.

    Several training files are joined. Without dev data, a share of the first is `held_out`.
    The model sees the corpus's own lemmas, tags and trees; or the output of the pipeline `base`
    on the raw text; or with `forms_only`, nothing but the words. `categories` keeps only those
    expressions; VPC stands for VPC.full and VPC.semi.

    The model learns without any column that the dev file lacks, and `report` is told so.
    """

    def __init__(
        self,
        train_path: str | list[str] | None,
        dev_path: str | None,
        base: str | None = None,
        forms_only: bool = False,
        held_out: float = 0.15,
        encoding: str = "utf-8",
        categories: list[str] | None = None,
        report: Callable[[str], None] = logger.warning,
    ) -> None:
        if not 0 <= held_out < 1:
            raise VmweError(f"held_out is a share of the corpus, below 1. It cannot be {held_out}.")
        self.train_paths = [train_path] if isinstance(train_path, str) else train_path or []
        self.dev_path, self.base_name, self.forms_only = dev_path, base, forms_only
        self.held_out, self.encoding, self.categories = held_out, encoding, categories
        self.spans_key, self._report = DEFAULT_KEY, report
        self._read: dict[str, list[Example]] = {}
        self._parts: tuple[list[Example], list[Example]] | None = None

    @cached_property
    def base(self) -> Language | None:
        return load_model(self.base_name) if self.base_name else None

    def train(self, nlp: Language) -> list[Example]:
        return list(self._train_and_dev(nlp)[0])

    def dev(self, nlp: Language) -> list[Example]:
        if self.dev_path and not self.train_paths:
            return self.read(nlp, self.dev_path)
        return list(self._train_and_dev(nlp)[1])

    def _train_and_dev(self, nlp: Language) -> tuple[list[Example], list[Example]]:
        if not self.train_paths:
            raise VmweError("Name the training corpus: --paths.train FILE.")
        if self._parts is None:
            first, *others = (self.read(nlp, path) for path in self.train_paths)
            rest = [example for examples in others for example in examples]
            if self.dev_path:
                dev = self.read(nlp, self.dev_path)
                self._parts = with_shared_columns(first + rest, dev, self._report)
            else:
                kept, held_out = self._split(first)
                self._parts = kept + rest, held_out
        return self._parts

    def _split(self, examples: list[Example]) -> tuple[list[Example], list[Example]]:
        """Hold out the same blocks whatever the seed, with their share of the expressions."""
        size = max(1, min(BLOCK, len(examples) // 100))
        blocks = [examples[at : at + size] for at in range(0, len(examples), size)]
        random.Random(0).shuffle(blocks)
        blocks.sort(key=lambda block: -sum(len(eg.reference.spans[self.spans_key]) for eg in block))
        parts: tuple[list[Example], list[Example]] = [], []
        for at, block in enumerate(blocks):
            is_held = int((at + 1) * self.held_out + 0.5) > int(at * self.held_out + 0.5)
            parts[is_held].extend(block)
        return parts

    def read(self, nlp: Language, path: str) -> list[Example]:
        """One file's examples, with the gold under the key that `nlp` writes last."""
        for _, pipe in nlp.components:
            self.spans_key = pipe.spans_key if isinstance(pipe, VmweComponent) else self.spans_key
        if path not in self._read:
            # A base needs the text as written, which a doc lacks where words were contracted.
            read = self._from_docs if is_docbin(path) and not self.base else self._from_sentences
            self._read[path] = list(read(nlp.vocab, path))
            if not self._read[path]:
                raise VmweError(f"{path} has no annotated sentence. Is it a blind file?")
        return self._read[path]

    def _from_sentences(self, vocab: Vocab, path: str) -> Iterator[Example]:
        sentences = (s for s in read_corpus(path, self.encoding) if s.mentions is not None)
        if self.base:
            sentences = (respaced(each, self.base.lang or "") for each in sentences)
            return self.reparsed((*running_text(s), s.mentions or []) for s in sentences)
        return (
            self._example(sentence_to_doc(vocab, s, spans_key=None), s.mentions or [])
            for s in sentences
        )

    def _from_docs(self, vocab: Vocab, path: str) -> Iterator[Example]:
        docs = read_docs(path, vocab)
        # `convert` files expressions under the default key, whichever key is being trained.
        keyed = (
            (doc, self.spans_key if self.spans_key in doc.spans else DEFAULT_KEY) for doc in docs
        )
        gold = ((doc, get_mentions(doc, key) or []) for doc, key in keyed if key in doc.spans)
        return (self._example(doc, found) for doc, found in gold)

    def reparsed(self, texts: Iterable[tuple[str, list, list[Mention]]]) -> Iterator[Example]:
        """Run the base pipeline on texts, whose expressions are given over character ranges."""
        assert self.base is not None
        # Prediction reads such a language's curly apostrophes as straight ones too.
        apostrophe = "'" if get_lang(self.base.lang or "").elides else "’"
        pairs = ((text.replace("’", apostrophe), rest) for text, *rest in texts)
        idle = [
            n for n, kind in self.base.pipe_factories.items() if kind in {"ner", *OUR_FACTORIES}
        ]
        for doc, (ranges, gold) in self.base.pipe(pairs, as_tuples=True, disable=idle):
            projected = project(gold, ranges, token_ranges(doc))
            yield self._example(doc, [_without_split_marks(m, doc, ranges) for m in projected])

    def _example(self, doc: Doc, gold: list[Mention]) -> Example:
        # Other groups stay, since they may mark candidates.
        for key in {self.spans_key, DEFAULT_KEY, SOURCE_KEY}:
            doc.spans.pop(key, None)
        gold = [mention for mention in gold if not is_rejected(mention)]
        if self.categories is not None:
            gold = [m for m in gold if is_among(m.category, self.categories)]
        tokens = [token.text for token in doc], [bool(token.whitespace_) for token in doc]
        reference = Doc(doc.vocab, *tokens)
        set_mentions(reference, gold, self.spans_key)
        if self.forms_only:
            starts = [token.is_sent_start for token in doc]
            doc = Doc(doc.vocab, *tokens, sent_starts=starts)  # type: ignore[arg-type]
        return Example(doc, reference)


def _without_split_marks(mention: Mention, doc: Doc, word_ranges: list) -> Mention:
    """A corpus word such as "up." may become two tokens, of which the full stop is no member."""
    tokens = (doc[i] for i in mention.indices)
    kept = [t.i for t in tokens if not t.is_punct or (t.idx, t.idx + len(t)) in word_ranges]
    return mention._replace(indices=tuple(kept)) if kept else mention
