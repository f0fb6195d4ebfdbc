"""Opening a pipeline by name, on the chosen device."""

from pathlib import Path

import spacy
from spacy.language import Language

from ..core.errors import VmweError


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
