import io
from itertools import islice

import pytest
import spacy
from cupt_samples import SAMPLE, parse, short
from resources import SHARED, needs_shared
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.docbin import read_docbin, to_docbin
from spacy_vmwe.corpus.writing import write_sentences
from spacy_vmwe.spans import get_mentions, set_mentions


@pytest.fixture
def back_to_cupt(tmp_path):
    def convert(docs):
        DocBin(docs=docs).to_disk(tmp_path / "a.spacy")
        write_sentences(read_docbin(tmp_path / "a.spacy"), text := io.StringIO())
        return text.getvalue()

    return convert


def docs_of(sentences):
    return list(to_docbin(sentences).get_docs(Vocab()))


@pytest.mark.parametrize(
    "text", [SAMPLE, short("a/1:VID b/_", "c/_", "d/*"), "\ufeff" + SAMPLE[:-2]]
)
def test_round_trip_through_a_plain_docbin(text, back_to_cupt):
    assert back_to_cupt(docs_of(parse(text))) == text


@needs_shared
@pytest.mark.parametrize(
    "name",
    [
        "parseme/1.1/TR/dev.cupt",
        "parseme/1.1/HU/dev.cupt",
        "parseme/1.2/GA/test.blind.cupt",
        "parseme/2.0-samples/EGY/train.subset.cupt",
        "sequoia/dev.conllup",
    ],
)
def test_round_trip_of_real_corpora(name, back_to_cupt):
    sentences = list(islice(read_cupt(SHARED / "corpora" / name), 100))
    docs = docs_of(sentences)
    assert all(len(list(doc.sents)) == 1 for doc in docs)
    assert back_to_cupt(docs) == "".join(line for each in sentences for line in each.lines)


def test_changes_to_a_doc_reach_the_file_and_the_rest_stays(back_to_cupt):
    docs = docs_of(parse(SAMPLE))
    docs[1][0].lemma_ = "zoe"
    set_mentions(docs[0], [Mention((1, 3), "IAV", 0.5)])
    expected = SAMPLE.replace("Zoé\tZoé", "Zoé\tzoe").replace("VPC.full", "IAV")
    assert back_to_cupt(docs) == expected


def test_a_retokenized_doc_is_written_as_it_now_is(back_to_cupt):
    docs = docs_of(parse(SAMPLE))
    with docs[1].retokenize() as retokenizer:
        retokenizer.merge(docs[1][2:4])
    set_mentions(docs[1], get_mentions(docs[1]))
    sentence = parse(back_to_cupt(docs))[1]
    assert sentence.words == ["Zoé", "fait", "de le", "bruit"]
    assert sentence.mentions == [Mention((1, 2, 3), "VID")]


def test_docs_from_elsewhere_become_valid_cupt(back_to_cupt):
    nlp = spacy.blank("en")
    doc = nlp("Hello. He turned\tit \n off.")
    set_mentions(doc, [Mention((3, 7), "my label")])
    _, second, blind = parse(back_to_cupt([nlp(" "), doc, nlp(""), nlp("Bye")]))
    assert second.metadata["text"] == "He turned it off."
    assert second.mentions == [Mention((1, 3), "my_label")]
    assert blind.mentions is None
