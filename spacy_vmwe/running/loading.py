"""From `tag`'s options to a pipeline that finds expressions."""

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
from ..lang import DEFAULT_CODE, get_lang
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


def load_pipeline(choice: PipelineChoice) -> Language:
    use_gpu(choice.gpu_id)
    nlp = load_model(choice.model) if choice.model else spacy.blank(DEFAULT_CODE)
    if choice.only_phrases:
        for name in nlp.pipe_names:
            if nlp.get_pipe_meta(name).factory in OUR_FACTORIES:
                nlp.disable_pipe(name)
    if not spans_keys(nlp):
        factories = {nlp.get_pipe_meta(name).factory: name for name in nlp.pipe_names}
        # Entities are no part of the output, and cost a third of the time.
        if "ner" in factories:
            nlp.disable_pipe(factories["ner"])
        if not choice.only_phrases:
            nlp.add_pipe("vmwe_finder" if "parser" in factories else "vmwe_tagger", name="vmwe")
    if choice.phrases is not None:
        entries = entries_in(choice.phrases.lines, choice.phrases.name, get_lang(nlp.lang or ""))
        _phrase_list(nlp, choice.judge_phrases).extend(entries)
    return nlp


def _phrase_list(nlp: Language, is_judged: bool) -> PhraseList:
    pipes: list[Any] = [pipe for _, pipe in nlp.pipeline if getattr(pipe, "has_judge", False)]
    if not is_judged:
        key = next(iter(spans_keys(nlp)), DEFAULT_KEY)
        pipes = [nlp.add_pipe("vmwe_ruler", name="phrases_option", config={"spans_key": key})]
    elif not pipes:
        raise VmweError("This model cannot judge phrases. Leave --judge-phrases out.")
    return pipes[-1].phrase_list
