"""Gold expressions as a component's training targets."""

from collections.abc import Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..core.mention import Mention
from ..scoring.examples import aligned_gold
from ..text.words import Words


def gold_for_training(
    words: Words, examples: Sequence[Example], spans_key: str
) -> tuple[list[Mention], list[int]]:
    """The gold expressions, and the words about which nothing is known.

    Those are the words of blind docs, and of expressions that the predicted tokens cannot spell.
    """
    by_doc: list[list[Mention]] = []
    unknown = np.zeros(words.doc_offsets[-1], dtype=bool)
    for example, offset in zip(examples, words.doc_offsets.tolist()):
        gold = aligned_gold(example, spans_key)
        by_doc.append([mention for mention in gold or () if mention.indices[0] >= 0])
        if gold is None:
            unknown[offset : offset + len(example.predicted)] = True
        for mention in gold or ():
            if mention.indices[0] < 0:
                tokens = [i for i in mention.indices if i >= 0]
                tokens += [
                    t for i in mention.indices if i < 0 for t in example.alignment.y2x[-1 - i]
                ]
                if tokens:
                    unknown[offset + min(tokens) : offset + max(tokens) + 1] = True
    return words.from_docs(by_doc), unknown[words.token_rows].nonzero()[0].tolist()


def upstream_annotated(examples: list[Example], nlp: Language | None, name: str) -> list[Example]:
    """The examples as `update` will see them, since spaCy annotates nothing before `initialize`.

    A frozen annotating component is run. One that is still to be trained has nothing to say yet,
    so the reference's own annotation stands in for it.
    """
    if nlp is None or name not in nlp.component_names:
        return examples
    training = nlp.config["training"]
    earlier = nlp.components[: nlp.component_names.index(name)]
    upstream = [(n, pipe) for n, pipe in earlier if n in training["annotating_components"]]
    if not upstream:
        return examples
    if any(
        n not in training["frozen_components"] and _learns_analyses(nlp, n) for n, _ in upstream
    ):
        return [Example(example.reference, example.reference) for example in examples]
    docs: list[Doc] = [example.predicted.copy() for example in examples]
    for _, pipe in upstream:
        docs = list(pipe.pipe(docs) if hasattr(pipe, "pipe") else map(pipe, docs))
    return [Example(doc, example.reference) for doc, example in zip(docs, examples)]


def _learns_analyses(nlp: Language, name: str) -> bool:
    analyses = any(attr.startswith("token.") for attr in nlp.get_pipe_meta(name).assigns)
    return analyses and getattr(nlp.get_pipe(name), "is_trainable", False)
