"""Save a small pipeline of each recipe, with what it predicts, for `test_stored_formats.py`.

Run it once with each released format's code: `python tests/stored/record.py FOLDER`.
`python tests/stored/record.py built-in` records the built-in models' scores anew.
It needs en_core_web_sm, WordNet and the `transformers` and `veyn` extras.
"""

import lzma
import random
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import srsly
from spacy.tokens import DocBin

from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.recipes import without_dictionary
from spacy_vmwe.training.pipeline import train_pipeline

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests"))
import toy  # noqa: E402
from pinned import SENTENCES, STORED, described, predictions, read_sentences  # noqa: E402
from tiny_encoder import build_encoder  # noqa: E402

SAMPLE = ROOT / "project" / "sample"
ASIDES = [
    "very",
    "old and rather",
    "small, green and frankly quite",
    "long-awaited, much discussed and in the end almost entirely",
]


def texts(split):
    return [sentence.metadata["text"] for sentence in read_cupt(SAMPLE / f"{split}.cupt")]


def varied_texts():
    """Short sentences, some joined and some padded, so that every distance and gap occurs."""
    short, choose = texts("dev"), random.Random(0)
    joined = [
        f"{a.rstrip('.?!')}{choose.choice([', and', ' because', ', which is why', ';'])} {b}"
        for a, b in zip(short[:40], short[40:80])
    ]
    padded = [
        text.replace(" the ", f" the {choose.choice(ASIDES)} odd ", 1).replace(
            " a ", f" a {choose.choice(ASIDES)} odd ", 1
        )
        for text in texts("test")
        if " the " in text or " a " in text
    ]
    shouted = [*map(str.upper, short[:5]), *map(str.title, short[5:10])]
    return short[80:] + joined + padded[:100] + shouted


def small_wordnet(folder):
    """WordNet's files, for the sample's words only."""
    words = {word.lower() for text in texts("train") + texts("dev") for word in text.split()}
    folder.mkdir()
    for kind in "noun", "verb":
        source = Path("/usr/share/wordnet")
        (folder / f"data.{kind}").symlink_to(source / f"data.{kind}")
        rows = (source / f"index.{kind}").read_text("latin-1").splitlines(keepends=True)
        (folder / f"index.{kind}").write_text("".join(r for r in rows if r.split()[0] in words))
    return str(folder)


def parsed_corpus(split, folder):
    from spacy_vmwe.spans import get_mentions, set_mentions
    from spacy_vmwe.training.corpora import Corpora

    nlp, docs = spacy.blank("en"), DocBin()
    for example in Corpora(str(SAMPLE / f"{split}.cupt"), None, "en_core_web_sm").read(
        nlp, str(SAMPLE / f"{split}.cupt")
    ):
        set_mentions(example.predicted, get_mentions(example.reference))
        docs.add(example.predicted)
    docs.to_disk(folder / f"{split}.spacy")
    return folder / f"{split}.spacy"


def recipes(scratch):
    """For each pipeline: its recipe, and the settings that make it small."""
    entries = (ROOT / "spacy_vmwe/lang/en/dictionary.tsv").read_text("utf-8").splitlines(True)
    (scratch / "phrases.tsv").write_text("".join(entries[::5]), "utf-8")
    phrases = str(scratch / "phrases.tsv")
    english = {"word_lists": {"own": phrases}, "english_inflections": True}
    wordnet, encoder = small_wordnet(scratch / "wordnet"), build_encoder(scratch / "encoder")
    tagger, finder = "components.vmwe_tagger.", "components.vmwe_finder.model."

    def narrow(bigru, embed="embed"):
        return {f"{bigru}.width": 8, f"{bigru}.{embed}.width": 8}

    small_tagger = narrow(f"{tagger}model.tok2vec") | {"training.optimizer.learn_rate": 0.01}
    small_finder = {f"{finder}hidden_width": 4, f"{finder}max_rows": 5000}
    return {
        "bigru": ("bigru", small_tagger),
        "bigru-forms": (
            "bigru",
            small_tagger
            | {"corpora.forms_only": True, "initialize.components": {"vmwe_tagger": english}},
        ),
        "bigru-bigappy": ("bigru", small_tagger | {f"{tagger}scheme": "bigappy-unicrossy"}),
        "veyn": ("veyn", small_tagger | {"training.batcher.size": 20}),
        "finder": (
            "finder",
            small_finder
            | narrow(f"{finder}tagger.tok2vec")
            | {"initialize.components": {"vmwe_finder": english | {"wordnet": wordnet}}},
        ),
        "finder-forms": (
            "finder",
            small_finder
            | narrow(f"{finder}tagger.tok2vec")
            | {"corpora.forms_only": True, "initialize.components": {"vmwe_finder": english}},
        ),
        "vpc": ("vpc", {"paths.wordnet": wordnet, "paths.vpc_list": phrases}),
        "transformer": (
            "transformer",
            {
                "paths.encoder": encoder,
                f"{tagger}model.tok2vec.layers": 2,
                f"{tagger}model.tok2vec.learn_rate": 0.01,
                f"{tagger}model.tok2vec.precision": "float32",
                "training.optimizer.learn_rate": 0.01,
            },
        ),
        "best": (
            "best",
            small_finder
            | narrow(f"{finder}tagger.tok2vec", "embed.embed")
            | {"paths.encoder": encoder, f"{finder}tok2vec.precision": "float32"},
        ),
    }


def without_paths(config, scratch):
    text = config.read_text("utf-8")
    config.write_text(text.replace(f"{scratch}/", "").replace(f"{ROOT}/", ""), "utf-8")


def main(folder):
    if not SENTENCES.exists():
        parser = spacy.load("en_core_web_sm", exclude=["ner"])
        DocBin(docs=parser.pipe(varied_texts())).to_disk(SENTENCES)
    recorded = {}
    with TemporaryDirectory() as name, tarfile.open(folder / "recipes.tar.xz", "w:xz") as archive:
        scratch = Path(name)
        train, dev = (parsed_corpus(split, scratch) for split in ("train", "test"))
        for name, (recipe, settings) in recipes(scratch).items():
            settings = settings | {"training.max_steps": 160, "training.patience": 0}
            # The dictionary is not saved with a model, and may be edited.
            settings |= without_dictionary(recipe)
            train_pipeline([train], dev, "en", recipe, overrides=settings).to_disk(scratch / name)
            without_paths(scratch / name / "config.cfg", scratch)
            archive.add(scratch / name, name)
            nlp = spacy.load(scratch / name)
            recorded[name] = predictions(nlp, read_sentences(nlp.vocab))
    (folder / "recipes.json.xz").write_bytes(lzma.compress(srsly.json_dumps(recorded).encode()))
    toy_pipeline(folder)


def toy_pipeline(folder):
    """All four components in one pipeline, a doc that it has tagged, and a converted corpus."""
    nlp = spacy.blank("xx")
    nlp.add_pipe("toy_parser")
    for factory, key in zip(toy.FACTORIES, ("tagged", "vmwe", "vpc")):
        weights = toy.trained(factory)[1].to_bytes()
        nlp.add_pipe(factory, config={"spans_key": key}).from_bytes(weights)
    nlp.add_pipe("vmwe_ruler").add_phrases(["run up\tVID"])
    with TemporaryDirectory() as saved:
        nlp.to_disk(saved)
        shutil.make_archive(folder / "pipeline", "zip", saved)
    DocBin(docs=[doc := nlp(toy.TEXT)]).to_disk(folder / "predicted.spacy")
    srsly.write_json(folder / "expected.json", described(doc), indent=0)
    corpus = shutil.copy(STORED / "format-1" / "corpus.cupt", folder)
    command = [sys.executable, "-m", "spacy_vmwe", "convert", corpus, folder / "corpus.spacy"]
    subprocess.run(command, check=True)


def built_in():
    recorded = {}
    for factory in "vmwe_tagger", "vmwe_finder", "vpc_finder":
        nlp = spacy.blank("en")
        nlp.add_pipe(factory)
        recorded[factory] = predictions(nlp, read_sentences(nlp.vocab))
    (STORED / "built-in.json.xz").write_bytes(lzma.compress(srsly.json_dumps(recorded).encode()))


if __name__ == "__main__":
    built_in() if sys.argv[1] == "built-in" else main(Path(sys.argv[1]))
