"""Each component in this process, against spaCy's small English pipeline without NER."""

import random
import sys
from collections.abc import Iterator
from itertools import product

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from common.runs import parseme
from spacy_vmwe.core.files import read_lines
from spacy_vmwe.training.pipeline import train_pipeline

from .bench import BASE, Bench, Line, Rates, Row, count_words

RAW_TAGGER = "built-in tagger, raw text"
RULER = "ruler of 20,000 phrases"
#: The most that each may add to the base's time, in percent.
ADDED = {"vmwe_finder": 10, "vpc_finder": 10, "trained finder": 12, RULER: 10}
RECIPES = {"bigru": "bigru", "trained finder": "finder"}
ON_DOCS = ("bigru", *ADDED)
SHORT, BOUNDED, UNBOUNDED = "short docs", "one doc with sentences", "one doc without sentences"
WARM_UP = "She gave the idea up and made a decision."


def load_base() -> Language:
    return spacy.load(BASE, exclude=["ner"])


def phrases(bench: Bench, count: int = 20_000) -> list[str]:
    """WordNet's multiword verbs, made up to `count` by swapping their verbs."""
    listed = map(str.strip, read_lines(bench.corpora / "lexicons/oewn/multiword-verbs.txt"))
    found, choose = dict.fromkeys(listed), random.Random(0).choice
    verbs, _, rests = zip(*(phrase.partition(" ") for phrase in found))
    while len(found) < count:
        found[f"{choose(verbs)} {choose(rests)}"] = None
    return list(found)


def load(bench: Bench, name: str, base: Language) -> Language:
    """A new pipeline of that one component, so that it shares no warm cache with another."""
    if name in RECIPES:
        folder = bench.scratch / name
        if not folder.exists():
            train = parseme(bench.corpora, "EN")["train"]
            overrides = {"paths.base": BASE, "training.max_steps": 160}
            trained = train_pipeline(
                [train], None, "en", RECIPES[name], overrides=overrides, refit=False
            )
            trained.to_disk(folder)
        nlp = spacy.load(folder, vocab=base.vocab, exclude=[*base.component_names, "ner", "vocab"])
    else:
        nlp = spacy.blank("en", vocab=True if name == RAW_TAGGER else base.vocab)
        if name == RULER:
            nlp.add_pipe("vmwe_ruler").add_phrases(phrases(bench))
        else:
            nlp.add_pipe("vmwe_tagger" if name == RAW_TAGGER else name)
    nlp(WARM_UP if name == RAW_TAGGER else base(WARM_UP))
    return nlp


def forget_words(package: str) -> None:
    """Empty the per-word caches of a package's modules, which outlive a pipeline."""
    modules = [module for name, module in sys.modules.items() if name.startswith(package)]
    for value in (value for module in modules for value in vars(module).values()):
        if hasattr(value, "cache_info") and (value.cache_info().maxsize or 0) > 1000:
            value.cache_clear()


def prepared(name: str, docs: list[Doc]) -> list[Doc] | list[str]:
    """A component's input, with no trace of the last one that read it."""
    forget_words("spacy_vmwe.finding")
    for doc in docs:
        doc.spans.clear()
    return [doc.text for doc in docs] if name == RAW_TAGGER else docs


def drain(docs: Iterator[Doc]) -> None:
    for _ in docs:
        pass


def batches(bench: Bench) -> Iterator[Row]:
    """Many short docs through nlp.pipe."""
    base, rates = load_base(), Rates()
    ours = {name: load(bench, name, base) for name in (RAW_TAGGER, *ON_DOCS)}
    for lines in bench.fresh(25_000):
        texts, n_words = [line.text for line in lines], count_words(lines)
        with rates.timing("tokenizer", n_words):
            docs = list(base.tokenizer.pipe(texts))
        with rates.timing(f"{BASE}, tokenized", n_words):
            drain(base.pipe(docs))
        for name, nlp in ours.items():
            inputs = prepared(name, docs)
            with rates.timing(name, n_words):
                drain(nlp.pipe(inputs))
    tokenized = rates[f"{BASE}, tokenized"]
    rates[f"{BASE}, raw text"] = raw = 1 / (1 / rates["tokenizer"] + 1 / tokenized)
    yield from (Row(f"Short docs: {name}", rate, " words/s") for name, rate in rates.items())
    yield Row(f"bigru against {BASE}, both tokenized", rates["bigru"] / tokenized, "×", "≥ 5")
    yield Row(f"Built-in tagger against {BASE}, raw text", rates[RAW_TAGGER] / raw, "×", "≥ 15")
    share = 100 * rates[RAW_TAGGER] / rates["tokenizer"]
    yield Row("Share of spaCy's tokenizer in the built-in tagger's time", share, "%")
    for name, most in ADDED.items():
        yield Row(f"Time that {name} adds to {BASE}", 100 * raw / rates[name], "%", f"≤ {most}")


def sentence(bench: Bench) -> Iterator[Row]:
    """One call of nlp for each sentence."""
    base, rates = load_base(), Rates()
    ours = {name: load(bench, name, base) for name in (RAW_TAGGER, *ON_DOCS)}
    for lines in bench.fresh(4_000):
        texts = [line.text for line in lines]
        with rates.timing(BASE, len(texts)):
            docs = list(map(base, texts))
        for name, nlp in ours.items():
            inputs = prepared(name, docs)
            with rates.timing(name, len(texts)):
                drain(map(nlp, inputs))
    yield from (Row(f"One sentence: {name}", 1000 / rate, " ms") for name, rate in rates.items())
    ratio = rates[RAW_TAGGER] / rates[BASE]
    yield Row(f"nlp(sentence), built-in tagger against {BASE}", ratio, "×", "≥ 6")
    for name in ADDED:
        added = 100 * rates[BASE] / rates[name]
        yield Row(f"nlp(sentence), time that {name} adds to {BASE}", added, "%", "≤ 15")


def many_phrases(bench: Bench) -> Iterator[Row]:
    """The built-in tagger with 100,000 phrases of a user's."""
    path, rates = bench.scratch / "phrases.txt", Rates()
    path.write_text("\n".join(phrases(bench, bench.scaled(100_000))), "utf-8")
    plain, loaded = load(bench, RAW_TAGGER, load_base()), spacy.blank("en")
    with rates.timing("load", 1):
        loaded.add_pipe("vmwe_tagger", config={"phrases": str(path)})
        loaded(WARM_UP)
    for lines in bench.fresh(50_000):
        for name, nlp in ("plain", plain), ("loaded", loaded):
            forget_words("spacy_vmwe")
            with rates.timing(name, count_words(lines)):
                drain(nlp.pipe(line.text for line in lines))
    yield Row("Loading 100,000 phrases", 1 / rates["load"], " s", "≤ 5")
    yield Row("Speed kept with them", 100 * rates["loaded"] / rates["plain"], "%", "≥ 50")


def shaped(base: Language, lines: list[Line]) -> dict[str, list[Doc]]:
    """The same parsed words in each shape. A parse implies sentences, unless all is one tree."""
    docs = list(base.pipe(line.text for line in lines))
    joined = Doc.from_docs(docs)
    tree = joined.to_array(["HEAD", "DEP"])
    roots = (tree[:, 0] == 0).nonzero()[0]
    tree[roots[1:], 0] = (roots[:-1] - roots[1:]).astype(tree.dtype)
    tree[roots[1:], 1] = base.vocab.strings["dep"]
    return {
        SHORT: docs,
        BOUNDED: [joined],
        UNBOUNDED: [joined.copy().from_array(["HEAD", "DEP"], tree)],
    }


def long_doc(bench: Bench) -> Iterator[Row]:
    """100,000 words as one doc and as many, and a tenth as much."""
    base, rates = load_base(), Rates()
    cases = [
        (RAW_TAGGER, SHORT),
        (RAW_TAGGER, UNBOUNDED),
        *product(["vmwe_tagger", *ON_DOCS], [SHORT, BOUNDED, UNBOUNDED]),
    ]
    ours = {(name, shape): load(bench, name, base) for name, shape in cases}
    sizes = [100_000, 10_000] * min(bench.repeats, 2)
    for size, lines in zip(sizes, bench.slices(sizes)):
        docs = shaped(base, lines)
        for (name, shape), nlp in ours.items():
            inputs = prepared(name, docs[shape])
            forget_words("spacy_vmwe")
            with rates.timing((name, shape, size), count_words(lines)):
                drain(nlp.pipe(inputs))
    for name, shape in cases:
        if shape != SHORT:
            ratio = rates[name, shape, 100_000] / rates[name, SHORT, 100_000]
            yield Row(f"{name}: {shape} against {SHORT}", ratio, "×", "≥ 0.5")
    for name in dict(cases):
        growth = (rates[n, s, 10_000] / rates[n, s, 100_000] for n, s in cases if n == name)
        yield Row(
            f"{name}: time for ten times the words, worst shape", 10 * max(growth), "×", "≤ 12"
        )
