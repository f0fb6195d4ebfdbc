"""Analysing a doc afresh in plain spelling, where its own would have misled the pipeline.

A parser stumbles on soft hyphens, ligatures and French "s’agit". Merged tokens hide their words.
"""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..core.mention import Mention
from ..core.spelling import continues_word, plain
from ..corpus.predict import ANALYSES
from ..corpus.surface import Range, project, token_ranges
from ..lang import get_lang
from ..text.words import Words

_PREPARING = {*ANALYSES, "token.is_sent_start", "doc.tensor", "doc._.trf_data"}

Finder = Callable[[Words], list[Mention]]


def found_in(
    docs: Sequence[Doc], find: Finder, nlp: Language, name: str, reads_text: bool
) -> list[list[Mention]]:
    """Each doc's expressions, as `find` gives them for the component of that name.

    reads_text: it needs no annotation, and was trained on the tokenizer's own tokens.
    """
    words = Words(docs)
    apostrophes = get_lang(nlp.lang or "").elides
    misread = words.docs_with("’" * apostrophes, or_respelt=True)
    analysers = _analysers(nlp, name) if misread else []
    if misread and not analysers:
        # Only the tokenizer can have stumbled, and only by cutting a word before its apostrophe.
        misread = words.docs_with("^’") if reads_text else []
    if not misread:
        return words.to_docs(find(words)) if len(words) else [[] for _ in docs]
    texts, ranges = zip(*(_plain_text(docs[at], apostrophes) for at in misread))
    copies: Any = map(nlp.tokenizer, texts)
    for pipe in analysers:
        copies = pipe.pipe(copies) if hasattr(pipe, "pipe") else map(pipe, copies)
    replaced = dict(zip(misread, copies))
    words = Words([replaced.get(at, doc) for at, doc in enumerate(docs)])
    mentions = find(words) if len(words) else []
    owners = words.owners([mention.indices[0] for mention in mentions]).tolist()
    found = words.to_docs(
        [
            mention._replace(lemma=words.dictionary_form(mention)) if owner in replaced else mention
            for mention, owner in zip(mentions, owners)
        ]
    )
    for at, own_ranges in zip(misread, ranges):
        found[at] = project(found[at], token_ranges(replaced[at]), own_ranges)
    return found


def _analysers(nlp: Language, name: str) -> list[Any]:
    """The earlier components, if they parse, but for any that have another purpose."""
    earlier = nlp.pipe_names[: nlp.pipe_names.index(name)] if name in nlp.pipe_names else []
    metas = {each: nlp.get_pipe_meta(each) for each in earlier}
    if not any("token.dep" in meta.assigns for meta in metas.values()):
        return []
    return [
        nlp.get_pipe(each)
        for each, meta in metas.items()
        if meta.factory == "attribute_ruler" or _PREPARING.intersection(meta.assigns)
    ]


def _plain_text(doc: Doc, apostrophes: bool) -> tuple[str, list[Range]]:
    """With the range that each of the doc's tokens has in it."""
    forms, spaces = [token.text for token in doc], [token.whitespace_ for token in doc]
    for at in range(1, len(forms) - 1):
        if forms[at].isspace() and continues_word(*forms[at - 1 : at + 2]):
            forms[at - 1], spaces[at - 1], forms[at] = forms[at - 1][:-1], "", ""
    pieces, ranges, start = [], [], 0
    for form, space in zip(map(plain, forms), spaces):
        pieces.append((form.replace("’", "'") if apostrophes else form) + space)
        ranges.append((start, start + len(form)))
        start += len(form) + len(space)
    return "".join(pieces), ranges
