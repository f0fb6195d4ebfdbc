"""The pipeline factories. Every `Language()` imports this file, so it imports little itself."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

from . import registered  # noqa: F401

_SCORER = {"@scorers": "spacy_vmwe.scorer.v1"}
_PHRASES = {"phrases": None, "encoding": "utf-8"}

_TAGGER_MODEL = {
    "@architectures": "spacy_vmwe.Tagger.v1",
    "tok2vec": {
        "@architectures": "spacy_vmwe.BiGRU.v1",
        "width": 64,
        "depth": 1,
        "embed": {
            "@architectures": "spacy_vmwe.FeatureEmbed.v1",
            "width": 64,
            "attrs": [],
            "prefixes": [3],
            "suffixes": [2, 3],
            "stems": [0],
            "dropout": 0.1,
            "min_count": 2,
            "max_rows": 30000,
        },
    },
}


def _score_weights(factory: str, spans_key: str) -> dict[str, float | None]:
    shown = {"p": 0.0, "r": 0.0, "f": None, "per_type": None}
    return {f"{factory}_f": 1.0} | {f"spans_{spans_key}_{name}": w for name, w in shown.items()}


def _built_in(nlp: Language, factory: str, model: Model) -> Any:
    """The language's weights for a factory, unless the config asks for a network of its own."""
    from .pipeline.built_in import find_built_in

    if built_in := find_built_in(nlp.lang or "", factory):
        config = nlp.get_factory_meta(factory).default_config or {}
        default = registry.resolve({"model": config["model"]})["model"]
        names = ([node.name for node in each.walk()] for each in (model, default))
        if next(names) == next(names) and model.to_bytes() == default.to_bytes():
            return built_in
    return None


@Language.factory(
    "vmwe_tagger",
    assigns=["doc.spans"],
    default_config={
        "model": _TAGGER_MODEL,
        "spans_key": "vmwe",
        "threshold": None,
        "scheme": None,
        "decoder": "constrained",
        "single_tokens": None,
        "scorer": _SCORER,
        **_PHRASES,
    },
    default_score_weights=_score_weights("vmwe_tagger", "vmwe"),
)
def make_tagger(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    threshold: float | None,
    scheme: str | None,
    decoder: str,
    single_tokens: bool | None,
    scorer: Callable | None,
    phrases: list[str] | str | None,
    encoding: str,
) -> Any:
    from .dictionary.lists import PhraseList
    from .pipeline.tagger import VmweTagger

    return VmweTagger(
        nlp,
        model,
        name,
        spans_key=spans_key,
        threshold=threshold,
        scorer=scorer,
        factory="vmwe_tagger",
        built_in=_built_in(nlp, "vmwe_tagger", model),
        phrases=PhraseList(nlp, phrases, encoding),
        scheme=scheme,
        decoder=decoder,
        single_tokens=single_tokens,
    )


def _finder_config(
    spans_key: str, features: str, suggester: dict[str, Any], tagger: dict[str, Any] | None
) -> dict[str, Any]:
    model = {
        "@architectures": "spacy_vmwe.Finder.v1",
        "features": features,
        "without": [],
        "hidden_width": 8,
        "dropout": 0.2,
        "min_count": 2,
        "max_rows": 100000,
        "hopeless": 300,
        "tok2vec": None,
        "tagger": tagger,
    }
    shared = {"spans_key": spans_key, "threshold": None, "scorer": _SCORER, **_PHRASES}
    return {"model": model, "suggester": suggester, **shared}


@Language.factory(
    "vmwe_finder",
    assigns=["doc.spans"],
    requires=["token.lemma", "token.pos", "token.dep"],
    default_config=_finder_config(
        "vmwe",
        "general",
        {"@misc": "spacy_vmwe.pattern_suggester.v1", "min_precision": 0.002},
        _TAGGER_MODEL,
    ),
    default_score_weights=_score_weights("vmwe_finder", "vmwe"),
)
def make_finder(
    nlp: Language,
    name: str,
    model: Model,
    suggester: Callable,
    spans_key: str,
    threshold: float | None,
    scorer: Callable | None,
    phrases: list[str] | str | None,
    encoding: str,
) -> Any:
    return _finder(
        "vmwe_finder", nlp, name, model, suggester, spans_key, threshold, scorer, phrases, encoding
    )


@Language.factory(
    "vpc_finder",
    assigns=["doc.spans"],
    requires=["token.lemma", "token.pos", "token.dep"],
    default_config=_finder_config(
        "vpc", "vpc", {"@misc": "spacy_vmwe.particle_suggester.v1", "neighbours": True}, None
    ),
    default_score_weights=_score_weights("vpc_finder", "vpc"),
)
def make_vpc_finder(
    nlp: Language,
    name: str,
    model: Model,
    suggester: Callable,
    spans_key: str,
    threshold: float | None,
    scorer: Callable | None,
    phrases: list[str] | str | None,
    encoding: str,
) -> Any:
    return _finder(
        "vpc_finder", nlp, name, model, suggester, spans_key, threshold, scorer, phrases, encoding
    )


def _finder(
    factory: str,
    nlp: Language,
    name: str,
    model: Model,
    suggester: Any,
    spans_key: str,
    threshold: float | None,
    scorer: Callable | None,
    phrases: list[str] | str | None,
    encoding: str,
) -> Any:
    from .dictionary.lists import PhraseList
    from .pipeline.finder import VmweFinder

    return VmweFinder(
        nlp,
        model,
        name,
        spans_key=spans_key,
        threshold=threshold,
        scorer=scorer,
        factory=factory,
        built_in=_built_in(nlp, factory, model),
        phrases=PhraseList(nlp, phrases, encoding),
        suggester=suggester,
    )


@Language.factory(
    "vmwe_ruler",
    assigns=["doc.spans"],
    default_config={
        **_PHRASES,
        "blocked": None,
        "dictionary": False,
        "spans_key": "vmwe",
        "category": "MWE",
        "max_gap": None,
    },
)
def make_ruler(
    nlp: Language,
    name: str,
    phrases: list[str] | str | None,
    blocked: list[str] | str | None,
    dictionary: bool,
    encoding: str,
    spans_key: str,
    category: str,
    max_gap: int | None,
) -> Any:
    from .pipeline.ruler import VmweRuler

    return VmweRuler(
        nlp,
        name,
        phrases=phrases,
        blocked=blocked,
        dictionary=dictionary,
        encoding=encoding,
        spans_key=spans_key,
        category=category,
        max_gap=max_gap,
    )
