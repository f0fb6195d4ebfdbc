"""Running a pipeline on corpus sentences, with results on the corpus's own words."""

from collections.abc import Iterable, Iterator
from itertools import tee

from spacy.language import Language
from spacy.tokens import Doc

from ..core.files import line_error
from ..core.mention import Mention
from ..expression import expressions
from ..spans import DEFAULT_KEY
from .contractions import onto_words, running_text
from .docs import sentence_to_doc
from .respacing import respaced
from .sentence import Sentence
from .surface import project, token_ranges, with_own_form

OUR_FACTORIES = {"vmwe_tagger", "vmwe_finder", "vpc_finder", "vmwe_ruler"}
ANALYSES = {"token.tag", "token.pos", "token.morph", "token.lemma", "token.dep"}


def spans_keys(nlp: Language) -> list[str]:
    """The span groups that the pipeline's expression components write."""
    ours = [pipe for name, pipe in nlp.pipeline if nlp.get_pipe_meta(name).factory in OUR_FACTORIES]
    return list(dict.fromkeys(pipe.spans_key for pipe in ours))  # type: ignore[attr-defined]


def found_mentions(doc: Doc, keys: Iterable[str]) -> list[Mention]:
    """The groups' expressions in text order, named in full. The first group wins a tie."""
    found: dict[tuple[int, ...], Mention] = {}
    for key in keys:
        for expression in expressions(doc, key):
            mention = expression.mention._replace(
                lemma=expression.lemma, headword=expression.headword, meaning=expression.meaning
            )
            found.setdefault(mention.indices, mention)
    return [found[indices] for indices in sorted(found)]


def predict_sentences(
    nlp: Language,
    sentences: Iterable[Sentence],
    *,
    spans_key: str | None = None,
    batch_size: int | None = None,
) -> Iterator[tuple[Sentence, list[Mention]]]:
    """Pair each sentence with the expressions found in it, by default in all of our span groups.

    A pipeline with its own tagger, lemmatizer or parser reads the raw text, as it was trained to,
    and so does a language package's tagger. Any other gets the corpus's words and annotations.
    None sees the gold expressions.
    """
    keys = [spans_key] if spans_key else spans_keys(nlp) or [DEFAULT_KEY]
    analyses = any(ANALYSES.intersection(nlp.get_pipe_meta(n).assigns) for n in nlp.pipe_names)
    analyses = analyses or any(getattr(pipe, "reads_text", False) for _, pipe in nlp.pipeline)
    sentences, ahead = tee(sentences)
    inputs = (
        _raw_text(nlp, sentence)
        if analyses
        else sentence_to_doc(nlp.vocab, sentence, spans_key=None)
        for sentence in ahead
    )
    for sentence, doc in zip(sentences, nlp.pipe(inputs, batch_size=batch_size)):
        mentions = found_mentions(doc, keys)
        # Without its own analyses a pipeline may still retokenize, but it keeps the text.
        if mentions and analyses:
            mentions = onto_words(mentions, token_ranges(doc), respaced(sentence, nlp.lang or ""))
        elif mentions and len(doc) != len(sentence.words):
            words = sentence_to_doc(nlp.vocab, sentence, spans_key=None)
            mentions = project(mentions, token_ranges(doc), token_ranges(words))
        yield sentence, [with_own_form(mention, sentence) for mention in mentions]


def _raw_text(nlp: Language, sentence: Sentence) -> str:
    text, _ = running_text(respaced(sentence, nlp.lang or ""))
    if len(text) > nlp.max_length:
        cause = f"the sentence passes this pipeline's limit of {nlp.max_length:,} characters"
        raise line_error(sentence.path, sentence.line, cause)
    return text
