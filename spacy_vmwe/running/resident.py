"""The pipeline that a process keeps loaded from one batch to the next."""

import threading
from functools import lru_cache
from typing import Any

from ..core.errors import VmweError
from .annotator import Annotator, Task, as_text
from .fingerprint import fingerprint
from .loading import PipelineChoice, load_pipeline
from .settings import Settings
from .sources import Batch

# Memory zones are not thread-safe, and a cluster's worker may have several threads.
_ONE_AT_A_TIME = threading.Lock()


def annotate(choice: PipelineChoice, batch: Batch, settings: Settings, task: Task = as_text) -> Any:
    """Annotate with this process's pipeline, which is loaded anew when the choice changes."""
    with _ONE_AT_A_TIME:
        return _annotator(choice)(batch, settings, task)


@lru_cache(maxsize=1)
def _annotator(choice: PipelineChoice) -> Annotator:
    nlp = load_pipeline(choice)
    # Checked after loading, since the files may be replaced meanwhile.
    if choice.fingerprint and choice.fingerprint != fingerprint(choice.model, choice.lang):
        raise VmweError(
            f"{choice.model or 'The built-in pipeline'} is not as it was when the command began, "
            "or a worker has another version of it, of spacy-vmwe or of spaCy. Run the command "
            "again, and restart a cluster's workers after an upgrade."
        )
    return Annotator(nlp)
