"""From `tag`'s options to a pipeline that finds expressions."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..corpus.predict import OUR_FACTORIES, spans_keys
from ..errors import VmweError
from ..lang import DEFAULT_CODE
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


def use_gpu(gpu_id: int) -> None:
    """-1 stays on the CPU."""
    if gpu_id >= 0:
        try:
            spacy.require_gpu(gpu_id)
        except (ValueError, RuntimeError) as error:
            raise VmweError(f"Cannot use GPU {gpu_id}: {error}") from None


def load_model(model: str) -> Language:
    """`spacy.load`, with a clear error."""
    is_folder = Path(model).is_dir()
    if not (is_folder or model.startswith("blank:") or spacy.util.is_package(model)):
        raise VmweError(
            f"{model} is neither a pipeline folder nor an installed pipeline. "
            "spaCy's own are installed with `python -m spacy download NAME`."
        )
    try:
        return spacy.load(model)
    except VmweError:
        raise
    except Exception as error:
        # A damaged file surfaces as whatever its reader raises.
        cause = " ".join(str(error).split())[:300] or type(error).__name__
        state = ", which is damaged or is no pipeline" if is_folder else ""
        raise VmweError(f"Cannot load {model}{state}: {cause}") from None
