"""Reading a Hugging Face checkpoint, and keeping it inside a pipeline with no pickle."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import safetensors.torch
import srsly
import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from ..core.errors import VmweError

_NO_CODE = {"trust_remote_code": False}


class EncoderFiles:
    """An encoder's settings and its tokenizer's files: all that it needs beside its weights.

    Training reads its tokenizer and settings from these too, so what cannot be saved and reopened
    fails before the first step. The files are written only once, because a slow tokenizer saves
    itself by copying them from a folder that may since have gone.
    """

    def __init__(self, settings: dict[str, Any], tokenizer_files: dict[str, bytes]) -> None:
        self.settings, self.tokenizer_files = _without_dropped_layers(settings), tokenizer_files
        with TemporaryDirectory() as folder:
            for name, content in tokenizer_files.items():
                if Path(name).name != name:
                    raise ValueError(f"{name!r} is not a plain file name.")
                Path(folder, name).write_bytes(content)
            srsly.write_json(Path(folder, "config.json"), self.settings)
            self.config = AutoConfig.from_pretrained(folder, **_NO_CODE)
            self.tokenizer = AutoTokenizer.from_pretrained(folder, **_NO_CODE)

    def __reduce__(self) -> tuple:
        return EncoderFiles, (self.settings, self.tokenizer_files)


def read_pretrained(name: str, layers: int | None) -> tuple[EncoderFiles, Any]:
    """A checkpoint's lowest layers, in float32 however it was published."""
    with _reading(f"the encoder {name!r}"):
        config = AutoConfig.from_pretrained(name, **_NO_CODE)
        if config.is_encoder_decoder:
            raise ValueError("It has a decoder too. Choose a BERT-like encoder.")
        if layers is not None and layers < config.num_hidden_layers:
            config.num_hidden_layers = layers
        with TemporaryDirectory() as folder:
            AutoTokenizer.from_pretrained(name, **_NO_CODE).save_pretrained(folder)
            paths = sorted(path for path in Path(folder).iterdir() if path.is_file())
            files = EncoderFiles(config.to_dict(), {path.name: path.read_bytes() for path in paths})
        options = {"config": files.config, "dtype": torch.float32, **_NO_CODE}
        return files, AutoModel.from_pretrained(name, **options)


def encoder_to_bytes(files: EncoderFiles | None, encoder: Any) -> bytes:
    """JSON-like settings, tokenizer files and safetensors, laid out as spacy-transformers does."""
    if files is None:
        return srsly.msgpack_dumps({"config": {}})
    weights = {name: values.contiguous() for name, values in encoder.state_dict().items()}
    state = safetensors.torch.save(weights)
    return srsly.msgpack_dumps(
        {"config": files.settings, "tokenizer": files.tokenizer_files, "state": state}
    )


def encoder_from_bytes(data: bytes) -> tuple[EncoderFiles | None, Any]:
    """Both are None if the layer was saved before it was initialized."""
    with _reading("the pipeline's saved encoder"):
        saved: Any = srsly.msgpack_loads(data)
        if not saved["config"]:
            return None, None
        # spacy-transformers lists its own options among the files.
        saved["tokenizer"].pop("kwargs", None)
        files = EncoderFiles(saved["config"], saved["tokenizer"])
        encoder = AutoModel.from_config(files.config, dtype=torch.float32, **_NO_CODE)
        weights = safetensors.torch.load(saved["state"])
        # Some versions of transformers save constant buffers too.
        if missing := encoder.load_state_dict(weights, strict=False).missing_keys:
            raise ValueError(f"It lacks {missing[0]}.")
        return files, encoder


def _without_dropped_layers(settings: dict[str, Any]) -> dict[str, Any]:
    """Cut the lists that have an item for each layer, such as ModernBERT's `layer_types`."""
    return settings | {
        name: value[: settings.get("num_hidden_layers")]
        for name, value in settings.items()
        if isinstance(value, list) and ("layer" in name or name == "attention_window")
    }


@contextmanager
def _reading(what: str) -> Iterator[None]:
    verbosity = logging.get_verbosity()
    # It would report every weight of the pretraining head and of the dropped layers.
    logging.set_verbosity_error()
    try:
        yield
    except Exception as error:
        # A damaged file surfaces as whatever its reader raises.
        reason = " ".join(str(error).strip().split("\n")[:2])
        raise VmweError(f"Cannot load {what}: {reason}") from error
    finally:
        logging.set_verbosity(verbosity)
