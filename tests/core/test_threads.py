import pytest
import spacy
from threadpoolctl import threadpool_info, threadpool_limits

from spacy_vmwe.core.threads import one_blas_thread


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_the_last_user_restores_the_setting_even_after_an_error():
    with threadpool_limits(2, "blas"):
        first, second = one_blas_thread(), one_blas_thread()
        first.__enter__()
        with pytest.raises(ZeroDivisionError), second:
            first.__exit__(None, None, None)
            assert 1 in blas_threads()
            raise ZeroDivisionError
        assert blas_threads() == {2}


def test_a_tagger_predicts_on_one_thread_and_leaves_the_setting(monkeypatch):
    nlp, seen = spacy.blank("en"), set()
    tagger = nlp.add_pipe("vmwe_tagger")
    monkeypatch.setattr(tagger, "_find", lambda words, floor: seen.update(blas_threads()) or [])
    with threadpool_limits(2, "blas"):
        nlp("She gave it up.")
        assert 1 in seen and blas_threads() == {2}
