"""A spaCy Doc as cupt rows."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc, Token

from ..core.mention import Mention
from .boundaries import doc_sentences
from .sentence import ABSENT, CUPT_COLUMNS, MWE_COLUMN
from .surface import token_ranges
from .writing import mwe_cells


def doc_to_cupt(doc: Doc, mentions: Sequence[Mention] | None, name: str) -> Iterator[str]:
    """Each sentence's cupt text, without white space tokens. Their ids are `name-1`, `name-2`..."""
    text, ranges = doc.text, token_ranges(doc)
    sentences = doc_sentences(doc, mentions or ())
    for number, (positions, inside) in enumerate(sentences, 1):
        words = [token for token in doc[positions.start : positions.stop] if token.text.strip()]
        places = {token.i: place for place, token in enumerate(words)}
        moved = (
            m._replace(indices=tuple(places[i] for i in m.indices if i in places)) for m in inside
        )
        bounds = [ranges[token.i] for token in words]
        columns = analysis_columns(words) | {
            "ID": [str(place + 1) for place in range(len(words))],
            "FORM": [_cell(text[start:end]) for start, end in bounds],
            "DEPS": [ABSENT] * len(words),
            "MISC": [
                "SpaceAfter=No" if text[end : end + 1].strip() else ABSENT for _, end in bounds
            ],
            MWE_COLUMN: mwe_cells(
                None if mentions is None else (m for m in moved if m.indices), len(words)
            ),
        }
        rows = map("\t".join, zip(*(columns[column] for column in CUPT_COLUMNS)))
        yield (
            f"# source_sent_id = . . {'_'.join(name.split())}-{number}\n"
            f"# text = {_cell(text[bounds[0][0] : bounds[-1][1]])}\n" + "\n".join(rows) + "\n\n"
        )


def analysis_columns(words: Sequence[Token]) -> dict[str, list[str]]:
    """The columns that a pipeline can fill, for the words of one sentence."""
    numbers = {token.i: number for number, token in enumerate(words, 1)}
    heads = [str(_head_number(token, numbers)) if token.dep else ABSENT for token in words]
    return {
        "LEMMA": [_cell(token.lemma_) for token in words],
        "UPOS": [_cell(token.pos_) for token in words],
        "XPOS": [_cell(token.tag_) for token in words],
        "FEATS": [_cell(str(token.morph)) if token.has_morph() else ABSENT for token in words],
        "HEAD": heads,
        "DEPREL": ["root" if head == "0" else _cell(t.dep_) for t, head in zip(words, heads)],
    }


def _head_number(token: Token, numbers: dict[int, int]) -> int:
    """The nearest ancestor that is written, since a parser may attach words to white space."""
    return next((numbers[above.i] for above in token.ancestors if above.i in numbers), 0)


def _cell(value: str) -> str:
    return " ".join(value.split()) or ABSENT
