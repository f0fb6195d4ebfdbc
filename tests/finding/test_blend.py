import numpy as np
import toy

from spacy_vmwe.text.words import Words


def test_skipping_hopeless_sentences_changes_no_result():
    nlp, finder = toy.trained("vmwe_finder")
    texts = [toy.TEXT, "We slept .", "", "Ann \n took walks and naps . Bo made a cake ."]
    docs = list(nlp.pipe(texts))
    # A low floor has the tagger read every sentence; a high one only some.
    everything, likely = finder.predict(docs, floor=0.1), finder.predict(docs, floor=0.6)
    expected = [[m for m in mentions if m.score >= 0.6] for mentions in everything]
    assert any(expected)
    for found, wanted in zip(likely, expected):
        assert [m.indices for m in found] == [m.indices for m in wanted]
        assert np.allclose([m.score for m in found], [m.score for m in wanted], atol=1e-4)


def test_some_sentences_keep_their_words_and_trees():
    nlp, _ = toy.trained("vmwe_finder")
    words = Words([nlp(toy.TEXT)])
    part, indices = words.only(np.array([0, 2]))
    assert indices == [*range(5), *range(10, 15)]
    assert part.bounds.tolist() == [0, 5, 10]
    assert [indices[head] for head in part.heads] == words.heads[indices].tolist()
