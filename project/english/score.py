"""Test scores of the built-in English models, beside the `prt` rule."""

from collections.abc import Iterable

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from common.runs import arguments, write_table
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.predict import predict_sentences
from spacy_vmwe.corpus.sentence import Sentence
from spacy_vmwe.scoring.measures import score
from spacy_vmwe.spans import set_mentions

from . import measures, sources


@Language.component("prt_rule")
def prt_rule(doc: Doc) -> Doc:
    pairs = [sorted((token.head.i, token.i)) for token in doc if token.dep_ == "prt"]
    set_mentions(doc, [Mention(tuple(pair), "VPC") for pair in pairs])
    return doc


def measure(base: str, factory: str, sentences: Iterable[Sentence], only: str) -> list[float]:
    """only: count just the gold expressions of this category."""
    nlp = spacy.load(base, exclude=["ner"])
    nlp.add_pipe(factory)
    pairs = (
        ([m for m in sentence.mentions if m.category.startswith(only)], found)
        for sentence, found in predict_sentences(nlp, sentences)
    )
    counts = score(pairs).mwe
    return [100 * counts.precision, 100 * counts.recall, 100 * counts.f1]


def main() -> None:
    corpora = arguments(__doc__).parse_args().corpora
    parseme, streusle = (
        list(sources.from_cupt(corpora / folder / "test.cupt"))
        for folder in ("parseme/1.1/EN", "streusle")
    )
    systems = [("blank:en", "vmwe_tagger"), ("en_core_web_sm", "prt_rule")]
    systems += [(f"en_core_web_{size}", "vmwe_finder") for size in ("sm", "md", "lg")]
    rows, phrases = [], {}
    for base, factory in systems:
        nlp = spacy.load(base, exclude=["ner"])
        nlp.add_pipe(factory)
        rows.append(["PARSEME, no IAV", factory, base, *measures.corpus_scores(nlp, parseme, True)])
        rows.append(["STREUSLE", factory, base, *measures.corpus_scores(nlp, streusle)])
        if factory != "prt_rule":
            phrases[f"{factory}, {base}"] = measures.phrase_scores(nlp, corpora, "test")
    names = next(iter(phrases.values()))
    by_measure = [[name, *(scores[name] for scores in phrases.values())] for name in names]
    write_table("english-phrases", ["Measure", *phrases], by_measure)
    rows.sort(key=lambda row: row[0])
    wiki = list(read_cupt(corpora / "wiki50" / "all.cupt"))
    articles = [sentence.id.split()[-1].rpartition("-")[0] for sentence in wiki]
    # Every third article served to choose what the training labels call a VPC.
    consulted = sorted(set(articles))[::3]
    rest = [sentence for sentence, article in zip(wiki, articles) if article not in consulted]
    for name, sentences in ("Wiki50", wiki), ("Wiki50, articles never consulted", rest):
        for factory in "prt_rule", "vpc_finder":
            rows.append(
                [
                    name,
                    factory,
                    "en_core_web_sm",
                    *measure("en_core_web_sm", factory, sentences, "VPC"),
                ]
            )
    write_table("english", ["Test set", "Component", "After", "P", "R", "F1"], rows)


if __name__ == "__main__":
    main()
