"""From `tag`'s options to a pipeline that finds expressions."""

from dataclasses import dataclass
from typing import Any

import spacy
from spacy.language import Language

from ..corpus.predict import OUR_FACTORIES, spans_keys
from ..lang import DEFAULT_CODE
from ..pipeline.loading import load_model, use_gpu
from ..spans import DEFAULT_KEY


@dataclass(frozen=True)
class PipelineChoice:
    """What to load. It is small, so that each worker can be sent it and load its own."""

    model: str | None = None
    phrases: tuple[str, ...] | None = None
    only_phrases: bool = False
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
        key = next(iter(spans_keys(nlp)), DEFAULT_KEY)
        ruler: Any = nlp.add_pipe("vmwe_ruler", name="phrases_option", config={"spans_key": key})
        ruler.add_phrases(choice.phrases)
    return nlp
