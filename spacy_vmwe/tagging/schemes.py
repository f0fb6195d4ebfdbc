"""Ways to write a sentence's expressions as tags, and to read them back.

A tag is a role, or a role and a category: `B-VID`. The roles are O (outside), B (begins),
I (inside), E (ends), S (single word) and g or o (in a gap); b and i are B and I one level down.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..core.mention import Mention

DEFAULT_SCHEME = "layered"
OUTSIDE = "O"
_GAPS = ("g", "o")
Row = list[str]


def split_tag(tag: str) -> tuple[str, str]:
    role, _, category = tag.partition("-")
    return role, category


@dataclass(frozen=True)
class Scheme:
    """encode: mentions and a sentence length to one or more rows of tags, with categories.

    follows: for each role, and for "" (the sentence's edge), the roles that may come next.
    tagged_categories: whether the category is part of the tag, or predicted beside it.
    max_layers: how many rows a model may predict. Further rows are alternative targets for the
        first if `repeats` is set, as when Veyn repeats a sentence, and are otherwise lost.
    """

    encode: Callable[[Sequence[Mention], int], list[Row]]
    follows: dict[str, str]
    tagged_categories: bool = True
    max_layers: int = 1
    repeats: bool = False

    def tags(self, categories: Sequence[str]) -> list[str]:
        """All tags, `O` first."""
        tags = []
        for role in filter(None, self.follows):
            if self.tagged_categories and role not in (OUTSIDE, *_GAPS):
                tags += [f"{role}-{category}" for category in categories]
            else:
                tags.append(role)
        return tags

    def allows(self, before: str, after: str) -> bool:
        """Whether one tag may follow another. "" stands for the sentence's edge."""
        (role, category), (next_role, next_category) = split_tag(before), split_tag(after)
        if (next_role or "$") not in self.follows[role]:
            return False
        # Without a gap tag, a neighbouring I may belong to another expression.
        is_strict = "B" in self.follows and not self.follows.keys().isdisjoint(_GAPS)
        continues = is_strict and role + next_role in ("BI", "II", "bi", "ii")
        return category == next_category or not continues


def opens(tag: str) -> bool:
    """Whether a tag owes nothing to the one before it."""
    return tag[0] in "OBS"


def decode(tags: Iterable[tuple[int, str]], link_across_outside: bool = True) -> list[Mention]:
    """Read (position, tag) pairs, in which `O` may be left out, by Veyn's heuristics.

    An I joins the nearest open expression of its category, or else starts one.
    """
    found: list[tuple[list[int], str]] = []
    unfinished: dict[tuple[bool, str], list[int]] = {}
    last = -1
    for at, tag in tags:
        role, category = split_tag(tag)
        if role == OUTSIDE:
            continue
        if at > last + 1 and not link_across_outside:
            unfinished.clear()
        last = at
        if role in _GAPS:
            continue
        key = (role.islower(), category)
        if role in "BSb" or key not in unfinished:
            unfinished[key] = []
            found.append((unfinished[key], category))
        unfinished[key].append(at)
        if role in "ES":
            del unfinished[key]
    return [Mention(tuple(indices), category) for indices, category in found]


def read_tags(scheme: Scheme, tags: Iterable[tuple[int, str]]) -> list[Mention]:
    # Without a B, only an O can separate two expressions of one category.
    return decode(tags, link_across_outside="B" in scheme.follows)


def recoverable(name: str, mentions: Sequence[Mention], n_words: int) -> int:
    """How many of a sentence's expressions survive encoding and decoding."""
    scheme = SCHEMES[name]
    rows = scheme.encode(mentions, n_words)[: scheme.max_layers]
    decoded = {found.indices for row in rows for found in read_tags(scheme, enumerate(row))}
    return len(decoded & {mention.indices for mention in mentions})


def _in_order(mentions: Sequence[Mention]) -> list[Mention]:
    distinct = {mention.indices: mention for mention in reversed(mentions)}.values()
    return sorted(distinct, key=lambda m: (m.indices[0], m.indices[-1], m.indices))


def _write(row: Row, mention: Mention, roles: str, gap: str) -> None:
    """roles: those of a single, a first, an inner and a last word."""
    first, last = mention.indices[0], mention.indices[-1]
    for at in range(first, last):
        if row[at] == OUTSIDE:
            row[at] = gap
    for at in mention.indices:
        place = 0 if first == last else 1 if at == first else 3 if at == last else 2
        row[at] = f"{roles[place]}-{mention.category}"


def _stack(mentions: Sequence[Mention], n_words: int, roles: str) -> list[Row]:
    """Put each expression on the first row where nothing else is under way."""
    rows = [[OUTSIDE] * n_words]
    for mention in _in_order(mentions):
        row = next((row for row in rows if row[mention.indices[0]] == OUTSIDE), None)
        if row is None:
            rows.append(row := [OUTSIDE] * n_words)
        _write(row, mention, roles, "g")
    return rows


def _encode_layered(mentions: Sequence[Mention], n_words: int) -> list[Row]:
    return _stack(mentions, n_words, "SBIE")


def _encode_bio(mentions: Sequence[Mention], n_words: int) -> list[Row]:
    return _with_bystanders(_stack(mentions, n_words, "BBII"))


def _encode_io(mentions: Sequence[Mention], n_words: int) -> list[Row]:
    return _with_bystanders(_stack(mentions, n_words, "IIII"))


def _with_bystanders(rows: list[Row]) -> list[Row]:
    """Each copy of a repeated sentence keeps the expressions that its own do not disturb."""
    bystanders = decode(enumerate(rows[0]), link_across_outside=False) if len(rows) > 1 else []
    for row in rows[1:]:
        for mention in bystanders:
            extent = slice(mention.indices[0], mention.indices[-1] + 1)
            if set(row[extent]) == {OUTSIDE}:
                row[extent] = rows[0][extent]
    return rows


def _encode_iob2(mentions: Sequence[Mention], n_words: int) -> list[Row]:
    """A shared word keeps its first label, so the second expression merges into the first."""
    row = [OUTSIDE] * n_words
    for mention in reversed(_in_order(mentions)):
        _write(row, mention, "BBII", OUTSIDE)
    return [row]


def _unshared(mentions: Sequence[Mention]) -> list[Mention]:
    """A later expression gives up its shared words, and begins at the first of its own."""
    taken: set[int] = set()
    parts = []
    for mention in _in_order(mentions):
        if own := tuple(at for at in mention.indices if at not in taken):
            parts.append(mention._replace(indices=own))
            taken.update(own)
    return _in_order(parts)


def _encode_iob2_double(mentions: Sequence[Mention], n_words: int) -> list[Row]:
    return _encode_iob2(_unshared(mentions), n_words)


def _encode_bigappy(mentions: Sequence[Mention], n_words: int) -> list[Row]:
    """Berk et al. (2019): one expression may nest in, or cross, another, in lower case."""
    row = [OUTSIDE] * n_words
    busy_until = {"BBII": -1, "bbii": -1}
    for mention in _unshared(mentions):
        roles = next((roles for roles, end in busy_until.items() if end < mention.indices[0]), None)
        if roles:
            _write(row, mention, roles, "o")
            busy_until[roles] = mention.indices[-1]
    return [row]


# In these tables "$" is the end of the sentence.
_LAYERED = {"": "OBS", "O": "OBS$", "S": "OBS$", "B": "gIE", "g": "gIE", "I": "gIE", "E": "OBS$"}
_BIO = {"": "OB", "O": "OB$", "B": "OBIg$", "I": "OBIg$", "g": "gI"}
_IO = {"": "OI", "O": "OI$", "I": "OIg$", "g": "gI"}
_IOB2 = {"": "OB", "O": "OBI$", "B": "OBI$", "I": "OBI$"}
_BIGAPPY = {"": "OB", "O": "OB$", "B": "OBIbio$", "I": "OBIbio$", "o": "BIbio"}
_BIGAPPY |= {"b": "BIbio", "i": "OBIbio$"}

SCHEMES = {
    "layered": Scheme(_encode_layered, _LAYERED, tagged_categories=False, max_layers=4),
    "bio": Scheme(_encode_bio, _BIO, tagged_categories=False, repeats=True),
    "io+cat": Scheme(_encode_io, _IO, repeats=True),
    "bio+cat": Scheme(_encode_bio, _BIO, repeats=True),
    "iob2": Scheme(_encode_iob2, _IOB2),
    "iob2-double": Scheme(_encode_iob2_double, _IOB2),
    "bigappy-unicrossy": Scheme(_encode_bigappy, _BIGAPPY),
}
