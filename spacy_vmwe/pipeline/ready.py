"""What `spacy.load` gives for a language's package of weights."""

from importlib.metadata import metadata
from typing import Any

from spacy.language import Language
from spacy.util import dict_to_dot, dot_to_dict, get_lang_class, load_model_from_config
from thinc.api import Config


def load_ready(package: str, *, config: dict[str, Any] | None = None, **options: Any) -> Language:
    """A blank pipeline with the built-in tagger. The options are those of `spacy.load`."""
    code, _, name = package.partition("_")
    own = {
        "nlp": {"lang": code, "pipeline": ["vmwe_tagger"]},
        "components": {"vmwe_tagger": {"factory": "vmwe_tagger"}},
    }
    overrides = dot_to_dict(dict_to_dot(config or {}, for_overrides=True))
    whole = Config(get_lang_class(code).default_config).merge(own).merge(overrides)
    nlp = load_model_from_config(whole, auto_fill=True, **options)
    about = metadata(package)
    nlp.meta.update(name=name, version=about["Version"], description=about["Summary"])
    nlp.meta["license"] = about["License"]
    return nlp
