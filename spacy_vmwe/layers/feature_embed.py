"""Word vectors summed from spelling, annotation and lexicon features."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from spacy.lang.lex_attrs import word_shape
from thinc.api import Model
from thinc.types import Floats2d

from ..core.hashing import combine, hash_strings
from ..core.spelling import normalise
from ..dictionary.lexicon import Lexicon, TrainingData
from ..lang.base_forms import base_form
from ..text.words import Words
from .feature_table import FeatureTable, add_keys, learn_keys
from .lexicon_features import lexicon_features
from .match_marks import match_marks

_LONGEST_WORD = 40
_SLOT_SALTS = hash_strings(f"slot {slot}" for slot in range(128))


def FeatureEmbed(
    width: int,
    attrs: Sequence[str],
    prefixes: Sequence[int],
    suffixes: Sequence[int],
    stems: Sequence[int],
    dropout: float,
    min_count: int,
    max_rows: int,
    dictionary: bool = False,
) -> Model[Words, Floats2d]:
    """Embed each word.

    attrs: the annotations to use, of which only those that the corpus has are kept.
    stems: one lexicon for each value; see `Lexicon`.
    dictionary: also mark the matches of the language's dictionary.
    """
    lexicons = {f"lexicon {at}": Lexicon(stem) for at, stem in enumerate(stems)}
    return Model(
        "feature_embed",
        forward,
        init=init,
        layers=[FeatureTable(width, dropout, scale=0.05)],
        dims={"nO": width},
        attrs={
            "fit": fit,
            "extend": extend,
            "wanted": list(attrs),
            "used": None,
            "optional": [],
            "trigrams": False,
            "base_forms": "",
            "affixes": [*prefixes, *(-length for length in suffixes)],
            "min_count": min_count,
            "max_rows": max_rows,
            **lexicons,
            **({"dictionary": None} if dictionary else {}),
        },
    )


def forward(model: Model, words: Words, is_train: bool) -> tuple[Floats2d, Callable]:
    words.require(model.attrs["used"], model.attrs["optional"])
    table = model.layers[0]
    spelling, inverse = _spelling_keys(model, words)
    context = _context_keys(model, words, is_train)
    if is_train or len(words) < 200:
        return table(np.concatenate([spelling[inverse], context], axis=1), is_train)
    # In a large batch most spellings repeat, so each is summed once.
    vectors = table.predict(spelling)[model.ops.xp.asarray(inverse)]
    if context.size:
        vectors += table.predict(context)
    return vectors, _no_gradient


def _no_gradient(dY: Floats2d) -> None:
    return None


def _lexicons(model: Model) -> list[Lexicon]:
    return [value for value in model.attrs.values() if isinstance(value, Lexicon)]


def _spelling_keys(model: Model, words: Words) -> tuple[np.ndarray, np.ndarray]:
    forms, inverse = words.types("ORTH")
    affixes = tuple(model.attrs["affixes"])
    inflections = next((lexicon.inflections for lexicon in _lexicons(model)), {})
    if code := model.attrs["base_forms"]:
        rows = map(_speller(affixes, code), forms)
    elif inflections:
        bases = [inflections.get(form[:_LONGEST_WORD].lower(), "") for form in forms]
        rows = map(_speller(affixes), forms, bases)
    else:
        rows = map(_speller(affixes), forms)
    return np.frombuffer(b"".join(rows), dtype=np.uint64).reshape(len(forms), -1), inverse


@lru_cache(maxsize=8)
def _speller(affixes: tuple[int, ...], code: str = "") -> Callable[..., bytes]:
    return lru_cache(maxsize=1 << 16)(partial(_spell, affixes, code))


def _spell(affixes: tuple[int, ...], code: str, form: str, base: str = "") -> bytes:
    form = form[:_LONGEST_WORD]
    word = normalise(form)
    base = base_form(code, word) if code else base
    # Capitals throughout say nothing about a word, and would make shouting look unfamiliar.
    shape = word_shape(word if form.isupper() else form)[:3]
    features = [f"form {word}", f"base {base or word}", f"shape {shape}"]
    features += [f"{n} {word[:n] if n > 0 else word[n:]}" for n in affixes]
    return hash_strings(features).tobytes()


def _context_keys(model: Model, words: Words, is_train: bool) -> np.ndarray:
    used = model.attrs["used"]
    columns = [words[attr] for attr in used]
    if "DEP" in used:
        heads = words.heads
        lemmas = words["LEMMA" if "LEMMA" in used else "ORTH"]
        offsets = np.clip(heads - np.arange(len(words)), -4, 4) + 4
        columns += [
            lemmas[heads],
            combine(words["DEP"], offsets),
            combine(words["DEP"], words["POS"], words["POS"][heads]),
            combine(lemmas, lemmas[heads]),
            combine(words["DEP"], words["DEP"][heads]),
        ]
    blocks = [column[:, None] for column in columns]
    for lexicon in _lexicons(model):
        blocks.append(lexicon_features(lexicon, words, "DEP" in used, is_train))
    if "dictionary" in model.attrs:
        blocks.append(match_marks(len(words), model.attrs["dictionary"](words)))
    if model.attrs["trigrams"]:
        blocks.append(_trigrams(words)[:, None])
    keys = np.concatenate([np.zeros((len(words), 0), dtype=np.uint64), *blocks], axis=1)
    # An odd factor tells slots apart, and leaves zero, the absent feature, as it is.
    return keys * (_SLOT_SALTS[: keys.shape[1]] | np.uint64(1))


def _trigrams(words: Words) -> np.ndarray:
    keys = words.form_keys[words.types("ORTH")[1]]
    before, after = np.roll(keys, 1), np.roll(keys, -1)
    before[words.bounds[:-1]] = after[words.bounds[1:] - 1] = 0
    return combine(keys, before, after)


def fit(model: Model, data: TrainingData) -> None:
    words = data.words
    model.attrs["used"] = used = words.annotated(model.attrs["wanted"])
    model.attrs["trigrams"] = False
    model.attrs["base_forms"] = "" if "LEMMA" in used else data.base_forms
    model.attrs["optional"] = words.patchy(used)
    for lexicon in _lexicons(model):
        lexicon.fit(data, use_lemmas="LEMMA" in used)
    keys = _training_keys(model, words)
    learn_keys(model.layers[0], keys, model.attrs["min_count"], model.attrs["max_rows"])


def extend(model: Model, data: TrainingData) -> None:
    # A word among its neighbours is rare enough to carry a correction, and little else.
    model.attrs["trigrams"] = True
    for lexicon in _lexicons(model):
        lexicon.extend(data)
    add_keys(model.layers[0], _training_keys(model, data.words))


def _training_keys(model: Model, words: Words) -> np.ndarray:
    spelling, inverse = _spelling_keys(model, words)
    return np.concatenate([spelling[inverse], _context_keys(model, words, True)], axis=1)


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize()
