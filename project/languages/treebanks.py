"""Labels for text that has trees but no expressions: the matches that its trees bear out."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc
from spacy.vocab import Vocab

from english.sources import Labelled
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.docs import sentence_to_doc
from spacy_vmwe.corpus.sentence import Sentence
from spacy_vmwe.corpus.surface import surface
from spacy_vmwe.dictionary.alignment import NOT_REFLEXIVE
from spacy_vmwe.dictionary.index import tree_breaks
from spacy_vmwe.dictionary.matcher import Match, built_in_matcher
from spacy_vmwe.tagging.verdicts import compatible
from spacy_vmwe.text.words import Words

PARTICLE = "compound:prt"


def split_particles(doc: Doc) -> list[tuple[int, ...]]:
    """Each verb with its particle."""
    particles = (t for t in doc if t.dep_ in (PARTICLE, "svp") and t.head.pos_ in ("VERB", "AUX"))
    return [tuple(sorted((token.head.i, token.i))) for token in particles]


def from_trees(
    sentences: Iterable[Sentence], code: str, trust_particles: bool
) -> Iterator[Labelled]:
    """trust_particles: whatever the treebank calls a particle makes an expression."""
    vocab = Vocab()
    for sentence in sentences:
        doc = sentence_to_doc(vocab, sentence, spans_key=None)
        pairs, words = split_particles(doc), Words([doc])
        if len(words) != len(doc):
            continue
        matches = built_in_matcher(code).find(words)
        found = [m.mention(1 - m.departures / 1e4) for m in matches if _is_borne_out(m, doc, pairs)]
        found += [Mention(pair, "VPC.full", 0.5) for pair in pairs if trust_particles]
        yield Labelled(*surface(sentence), [Mention(*m[:2]) for m in compatible(found)])


def _is_borne_out(match: Match, doc: Doc, pairs: list[tuple[int, ...]]) -> bool:
    verb, members = doc[match.verb], match.indices
    is_verb = verb.pos_ in ("VERB", "AUX") or "Vnoun" in verb.morph.get("VerbForm")
    if not is_verb or match.departures & NOT_REFLEXIVE:
        return False
    if any(match.verb in pair and not {*pair} <= {*members} for pair in pairs):
        return False
    if match.pattern.category.startswith("VPC") and len(members) == 2:
        return members in pairs or doc[match.last].head == verb
    # A preposition hangs on its noun, and that on the verb.
    allowed = match.pattern.category == "IAV"
    return tree_breaks(members, [token.head.i for token in doc]) <= allowed
