"""A wording in an inflected language as a verb, and the runs of words that may stand around it."""

import re
from collections.abc import Iterator

from ..lang.defaults import is_verbal
from ..lang.inflected import Inflected
from .notation import ANY, Reading
from .patterns import Gap, Part, Pattern

#: In the place of a part's article: any possessive.
POSSESSIVE = "'s"
# It follows a separable verb's particle, and is no part of the notation.
_SPLIT = "|"
_WORD = re.compile(r"[^\s']{1,6}'(?=\w)|\S+")
_JOINT = re.compile(r"(?<=\w)-(?=\w)|(?<=')(?=\w)")


class FreePatternMaker:
    """A pattern's first part is its verb. A phrase with no verb keeps its order."""

    def __init__(self, lang: Inflected) -> None:
        self._lang, self._classes = lang, lang.word_classes
        self._slots = {ANY, *self._classes.object_slots, *self._classes.possessive_slots}
        self._may_vanish = self._classes.slots | self._classes.small
        self._cues: dict[str, tuple[str, ...]] = {}

    def variants(self, reading: Reading) -> list[Reading]:
        """A separable verb is looked for joined and split, and so is a word like "sang-froid"."""
        morphology, readings = self._lang.morphology, [reading]
        at = self._verb_at(reading, True) if morphology.separable else None
        if at is not None and (parts := morphology.separate(reading[at])):
            readings.append((*reading[:at], parts[0] + _SPLIT, parts[1], *reading[at + 1 :]))
        compounds = [w for w in reading[1:] if _JOINT.search(w) and w not in self._slots]
        if any(len(self._split(word)) == 1 or "-" in word for word in compounds):
            pieces = (_JOINT.split(word) if word in compounds else [word] for word in reading)
            readings.append(tuple(piece for each in pieces for piece in each))
        return readings

    def cues(self, reading: Reading) -> tuple[str, ...]:
        """Keys, one of which the reading's pattern is sure to have. There may be none."""
        words = self._lang.in_single_words(" ".join(reading), "").split()
        word = max(
            (w for w in words if w.isalpha() and w not in self._may_vanish), key=len, default=""
        )
        if word and word not in self._cues:
            verbs = (self._verb(word, is_rigid)[0].key for is_rigid in (False, True))
            self._cues[word] = tuple({self._key(word), *verbs})
        return self._cues.get(word, ())

    def __call__(self, reading: Reading, category: str) -> Pattern:
        words = self._words(reading, category)
        has_verb = category not in ("", "MWE") and is_verbal(category)
        head = self._verb_at(words, has_verb)
        is_rigid = head is None and not has_verb
        if head is None:
            head = next(at for at, word in enumerate(words) if word not in self._slots)
        verb, *attached = self._verb(words[head], is_rigid)
        parts = [*attached, *self._other_parts(words, head, is_rigid, category)]
        fixed = [part for part in parts if part.gap not in (Gap.CLITIC, Gap.PARTICLE)]
        has_content = any(part.form not in self._classes.small for part in fixed)
        category = category or self._guessed_category(words[head], parts, has_content)
        return Pattern((verb, *parts), 0, category, has_content)

    def _other_parts(
        self, words: Reading, head: int, is_rigid: bool, category: str
    ) -> Iterator[Part]:
        classes, article = self._classes, ""
        gap = Gap.MODIFIERS if is_rigid else Gap.RUN
        for at, word in enumerate(words):
            is_last = at + 1 in (len(words), head)
            # Portuguese "a" is both.
            is_article = word in classes.articles and not (
                word in classes.prepositions and category == "IAV"
            )
            if at == head:
                gap = gap if is_rigid else Gap.RUN
            elif word in self._slots:
                gap = Gap.OBJECT if is_rigid else Gap.RUN
            elif word.endswith(_SPLIT):
                yield Part(word[:-1], word[:-1], False, Gap.PARTICLE)
            elif word in classes.own_slots and not is_last:
                article = POSSESSIVE
            elif gap == Gap.RUN and self._is_clitic(word, at < head):
                yield Part(word, self._key(word), False, Gap.CLITIC)
            elif is_article and not is_last:
                article = word
            else:
                gap = Gap.SUBJECT if gap == Gap.RUN and at < head else gap
                yield Part(word, self._key(word), False, gap, article)
                gap, article = Gap.MODIFIERS, ""

    def _key(self, word: str) -> str:
        # Italian "ci" is a pronoun of its own in "volerci", though it may also be reflexive.
        if self._classes.reflexives.get(word, True) is None:
            return self._lang.reflexive
        noun = None if word in self._classes.small else self._lang.morphology.noun_base(word)
        return noun or self._lang.analyse(word).base

    def _words(self, reading: Reading, category: str) -> Reading:
        phrase = self._lang.in_single_words(" ".join(reading), category)
        kept = (ANY if word in self._slots else word for word in phrase.split())
        words = [part for word in kept for part in self._split(word)]
        if (
            category.startswith("LVC")
            and len(words) > 2
            and words[-1] in self._classes.prepositions
        ):
            # In Irish "bain úsáid as", it only introduces what follows.
            words.pop()
        # In "parler à quelqu'un" the preposition is all that there is besides the verb.
        is_free = sum(word not in self._classes.small and word != ANY for word in words) > 1
        for at in range(len(words) - 1, 0, -1):
            if is_free and words[at] == ANY and words[at - 1] in self._classes.prepositions:
                words[at - 1] = words[at - 1] if category == "IAV" else ANY
        return tuple(words)

    def _split(self, word: str) -> list[str]:
        """Off comes an elided word, as in "s'agir", but not the start of "aujourd'hui"."""
        first, *rest = _WORD.findall(word)
        return [first, *rest] if first in self._classes.small else [word]

    def _verb_at(self, words: Reading, has_verb: bool) -> int | None:
        """Unless the phrase is known to have one, a noun like "terre" is not taken for it."""
        small, morphology = self._classes.small, self._lang.morphology
        places = [at for at, word in enumerate(words) if word not in self._slots]
        places = [at for at in places if words[at] not in small or morphology.is_verb(words[at])]
        places = places[::-1] if self._lang.verb_last else places[: None if has_verb else 1]
        # A dictionary prints a finite verb only after a small word: "il y a", "es gibt".
        for at in places[:1]:
            if at and words[at - 1] in small and morphology.verb_of(self._lang.analyse(words[at])):
                return at
        for at in places:
            if morphology.is_infinitive(words[at]) or self._lang.analyse(words[at]).hosts:
                return at
        bases = ((at, self._lang.analyse(words[at]).base) for at in places)
        return next((at for at, base in bases if morphology.is_verb(base)), None)

    def _verb(self, word: str, is_rigid: bool) -> list[Part]:
        """The verb, then the pronouns that are attached to it."""
        analysis, morphology = self._lang.analyse(word), self._lang.morphology
        if is_rigid or morphology.is_infinitive(word):
            return [Part(word, analysis.base if is_rigid else word, True)]
        clitics = [Part(each, self._key(each), False, Gap.CLITIC) for each in analysis.clitics]
        verb = analysis.hosts[0] if clitics else morphology.verb_of(analysis)
        return [Part(word, verb or word, True), *clitics]

    def _is_clitic(self, word: str, is_before_verb: bool) -> bool:
        key = self._key(word)
        is_placed = is_before_verb or not self._lang.has_clitic_cluster
        return key == self._lang.reflexive or (key in self._classes.clitics and is_placed)

    def _guessed_category(self, verb: str, parts: list[Part], has_content: bool) -> str:
        if has_content or len(parts) > 2:
            return "VID"
        if any(part.key == self._lang.reflexive for part in parts):
            return "IRV"
        is_separable = bool(self._lang.morphology.separate(verb)) if not parts else False
        return "VPC.full" if is_separable or any(p.gap == Gap.PARTICLE for p in parts) else "VID"
