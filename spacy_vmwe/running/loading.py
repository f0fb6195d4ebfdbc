"""From a command's options to a pipeline that finds expressions."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language

from ..core.errors import VmweError
from ..core.files import read_lines
from ..corpus.predict import OUR_FACTORIES, spans_keys
from ..dictionary.entries import entries_in
from ..dictionary.lists import PhraseList
from ..lang import DEFAULT_CODE, codes_with_dictionaries, get_lang
from ..pipeline.built_in import find_built_in, why_not_built_in
from ..pipeline.component import VmweComponent
from ..pipeline.loading import load_model, use_gpu
from ..spans import DEFAULT_KEY


class PhraseFile(NamedTuple):
    """Its lines are understood only once the pipeline's language is known."""

    name: str
    lines: tuple[str, ...]

    @classmethod
    def read(cls, path: Path, encoding: str) -> "PhraseFile":
        return cls(str(path), tuple(read_lines(path, encoding, "--phrases-encoding")))


@dataclass(frozen=True)
class PipelineChoice:
    """What to load. It is small, so that each worker can be sent it and load its own."""

    model: str | None = None
    phrases: PhraseFile | None = None
    only_phrases: bool = False
    judge_phrases: bool = False
    gpu_id: int = -1
    #: What the command found under that name. A process that finds anything else refuses.
    fingerprint: str | None = None
    #: None: the model's language, or else the default one.
    lang: str | None = None
    only_dictionary: bool = False
    threshold: float | None = None


def load_pipeline(choice: PipelineChoice) -> Language:
    use_gpu(choice.gpu_id)
    nlp = load_model(choice.model) if choice.model else blank(choice.lang or DEFAULT_CODE)
    if choice.lang not in (None, nlp.lang):
        raise VmweError(f"--lang is {choice.lang}, but {choice.model} is for {nlp.lang}.")
    if choice.only_phrases or choice.only_dictionary:
        for name in nlp.pipe_names:
            if nlp.get_pipe_meta(name).factory in OUR_FACTORIES:
                nlp.disable_pipe(name)
    if not spans_keys(nlp):
        factories = {nlp.get_pipe_meta(name).factory: name for name in nlp.pipe_names}
        # Entities are no part of the output, and cost a third of the time.
        if "ner" in factories:
            nlp.disable_pipe(factories["ner"])
        if choice.only_dictionary:
            nlp.add_pipe("vmwe_ruler", name="dictionary_option", config={"dictionary": True})
        elif not choice.only_phrases:
            nlp.add_pipe(_built_in_factory(nlp.lang or "", "parser" in factories), name="vmwe")
    if choice.phrases is not None:
        entries = entries_in(choice.phrases.lines, choice.phrases.name, get_lang(nlp.lang or ""))
        _phrase_list(nlp, choice.judge_phrases).extend(entries)
    if choice.threshold is not None:
        _set_threshold(nlp, choice.threshold)
    return nlp


def _set_threshold(nlp: Language, threshold: float) -> None:
    models = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, VmweComponent)]
    if not models:
        raise VmweError(
            "--threshold needs a model. Phrases that are matched by rule have no score."
        )
    for model in models:
        model.threshold = threshold


def blank(code: str) -> Language:
    try:
        return spacy.blank(code)
    except ImportError:
        codes = ", ".join(codes_with_dictionaries())
        raise VmweError(f"Cannot read the language {code!r}. Choose from: {codes}.") from None


def _built_in_factory(code: str, is_parsed: bool) -> str:
    for factory in ("vmwe_finder", "vmwe_tagger")[not is_parsed :]:
        if find_built_in(code, factory):
            return factory
    remedy = (
        "--only-dictionary, which needs none"
        if get_lang(code).dictionary
        else "--model to name a trained one"
    )
    raise VmweError(
        f"There are no weights for {code!r}. {why_not_built_in(code, factory)} Or use {remedy}."
    )


def _phrase_list(nlp: Language, is_judged: bool) -> PhraseList:
    pipes: list[Any] = [pipe for _, pipe in nlp.pipeline if getattr(pipe, "has_judge", False)]
    if not is_judged:
        key = next(iter(spans_keys(nlp)), DEFAULT_KEY)
        pipes = [nlp.add_pipe("vmwe_ruler", name="phrases_option", config={"spans_key": key})]
    elif not pipes:
        raise VmweError("This model cannot judge phrases. Leave --judge-phrases out.")
    return pipes[-1].phrase_list
