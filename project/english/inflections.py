"""Learn English base forms from what en_core_web_sm says about a sample of the raw text."""

from collections import Counter, defaultdict
from pathlib import Path

import spacy

from spacy_vmwe.core.packed import write_packed
from spacy_vmwe.core.spelling import normalise
from spacy_vmwe.lang.en.inflections import PATH

from .sources import raw_files

SIGHTINGS = 4


def sample(corpora: Path) -> list[str]:
    """Enough lines to see each word a few times."""
    lines = [line for lines in raw_files(corpora).values() for line in lines]
    split = [[word.strip('.,!?;:"“”') for word in line.split()] for line in lines]
    totals = Counter(word for words in split for word in words if word.islower() and word.isalpha())
    seen: Counter[str] = Counter()
    chosen = []
    for line, words in sorted(zip(lines, split), key=lambda pair: abs(len(pair[1]) - 9)):
        if any(totals[word] > 1 and seen[word] < SIGHTINGS for word in words):
            seen.update(words)
            chosen.append(line)
    return chosen


def build(corpora: Path) -> None:
    nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
    lemmas: dict[str, dict[str, Counter]] = {
        "VERB": defaultdict(Counter),
        "NOUN": defaultdict(Counter),
    }
    totals: Counter[str] = Counter()
    for doc in nlp.pipe(sample(corpora)):
        for token in doc:
            form = normalise(token.text)
            totals[form] += 1
            kind = "VERB" if token.pos_ == "AUX" else token.pos_
            if kind in lemmas and form.replace("'", "").isalpha():
                lemmas[kind][form][normalise(token.lemma_)] += 1
    tables = {}
    for name, kind in ("verbs", "VERB"), ("nouns", "NOUN"):
        best = {form: counts.most_common(1)[0][0] for form, counts in sorted(lemmas[kind].items())}
        # The lemmatizer's slips give words that do not exist.
        real = {form: lemma for form, lemma in best.items() if lemma != form and lemma in totals}
        tables[name] = {form: lemma for form, lemma in real.items() if form != "'s"}
    shares = {form: 100 * counts.total() // totals[form] for form, counts in lemmas["VERB"].items()}
    tables["verb_shares"] = {form: share for form, share in sorted(shares.items()) if share}
    write_packed(PATH, tables)
