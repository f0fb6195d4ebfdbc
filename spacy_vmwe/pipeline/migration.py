"""Bringing an older format up to date, so that one code path serves every saved model.

Format 1 left these values in the code. They are what its weights mean: never edit them.
"""

from typing import Any

import srsly

LEXICON_1 = {
    "count_edges": [1, 2, 3, 5, 10, 30],
    "rate_edges": [0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9],
    "gap_buckets": [0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 6],
    "base_forms": "",
}
COMPETITION_1 = {"gain": 5.0, "weakest_rival": -4.0, "most_rivals": 8}
CONVENTIONS_1 = {
    "tags": ["VERB", "AUX", "NOUN PROPN", "ADJ", "PRON", "ADP ADV PART", "DET", "", "PUNCT"],
    "as_verb": [-9, 8, 6, 2, 4, 0, 0, 0, 0, 0],
    "as_content": [0, 1, 1, 3, 2, 0, 0, 0, 0, 0],
    "distance_edges": [-12, -7, -4, -3, -2, -1, 1, 2, 3, 4, 6, 9, 14],
    "gap_edges": [1, 2, 3, 4, 6, 10],
    "dependents": {"v": 5, "n": 4, "p": 1},
    "counted": {
        "entry": "lemmas",
        "placed": "lemmas outline",
        "stems": "stems",
        "verb": "v.lemma outline",
        "root": "v.stem outline",
        "noun": "n.lemma",
        "small": "p.lemma outline",
        "pair": "v.stem n.lemma",
        "link": "v.stem p.lemma",
        "frame": "n.lemma p.lemma",
        "form": "shape",
    },
    "relations": {
        "case_markers": ["case"],
        "conjuncts": ["cj", "conj"],
        "modifiers": ["advmod", "prep"],
        "objects": ["dobj", "oa", "obj"],
        "obliques": ["obl", "obl:arg"],
        "particles": ["compound:prt", "prt", "svp"],
        "relative_clauses": ["acl", "acl:relcl", "rc", "relcl"],
        "small_modifiers": ["mo", "obl", "op"],
        "subjects": ["nsubj", "nsubj:pass", "nsubjpass", "sb"],
    },
    "directions": """
        across ahead along apart around aside away back down forth forward in off on out over past
        round through up
    """.split(),  # noqa: SIM905
    "tagger_weights": {"": 0.4},
    "verb_stems": [],
}


def migrate(cfg: dict[str, Any], weights: dict[str, Any]) -> None:
    """Change both in place. weights: as `Model.to_dict` gives them."""
    if cfg["format"] == 1:
        for at, (node, attrs) in enumerate(zip(weights["nodes"], weights["attrs"])):
            changes = _additions(node["name"], attrs)
            packed = {name: srsly.msgpack_dumps(value) for name, value in changes.items()}
            # Attributes are loaded in this order, and the features depend on the conventions.
            weights["attrs"][at] = packed | attrs | packed
        # It saved the built-in tagger under any `scheme` setting, so that setting proves nothing.
        cfg.update(format=2, any_scheme=cfg.get("scheme") == "layered")


def _additions(layer: str, attrs: dict[str, bytes]) -> dict[str, Any]:
    def read(name: str) -> Any:
        return srsly.msgpack_loads(attrs[name])

    if layer == "competition":
        return COMPETITION_1
    if layer == "vmwe_transformer":
        return {"most_pieces": 12}
    if layer == "feature_embed":
        lexicons = {name: read(name) | LEXICON_1 for name in attrs if name.startswith("lexicon ")}
        return lexicons | {"trigrams": False, "base_forms": ""}
    if layer == "vmwe_finder":
        features, suggester = read("features"), read("suggester")
        features["unpromising"] = features.pop("barren")
        features["properties"]["base_forms"] = ""
        for lexicon in suggester.get("lexicons", ()):
            lexicon.update(LEXICON_1)
        return {"conventions": CONVENTIONS_1, "features": features, "suggester": suggester}
    return {}
