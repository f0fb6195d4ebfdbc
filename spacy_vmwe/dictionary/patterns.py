"""One wording of an entry as the words to look for, each with what may stand before it."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from ..lang import Lang
from .notation import ANY, Reading


class Gap(IntEnum):
    """What may stand between a word of a pattern and the one before it."""

    MODIFIERS = 0
    ADVERBS = 1
    #: A verb's object, if it has one.
    OPTIONAL_OBJECT = 2
    OBJECT = 3
    OWN = 4
    POSSESSIVE = 5
    HYPHEN = 6
    #: Between a noun and the verb that it was moved in front of.
    FRONTING = 7
    #: In an inflected language, these begin a run of words that has its own place by the verb.
    RUN = 8
    #: A run that the wording has before its verb.
    SUBJECT = 9
    CLITIC = 10
    PARTICLE = 11


class Part(NamedTuple):
    """key: a verb's base if `is_verb`, and otherwise what `Lang.noun_base` gives."""

    form: str
    key: str
    is_verb: bool
    gap: Gap = Gap.MODIFIERS
    #: The article that the wording has before it.
    article: str = ""


class Pattern(NamedTuple):
    parts: tuple[Part, ...]
    #: The place of the verb among the parts.
    head: int
    #: The entry's own, or else the one that its shape suggests.
    category: str
    has_content: bool

    def fronted(self, lang: Lang) -> "Pattern | None":
        """With the object first, as in "the beans were spilled", if the verb has a fixed one."""
        classes, (verb, *rest) = lang.word_classes, self.parts
        small = classes.particles | classes.prepositions
        size = next((at for at, part in enumerate(rest) if part.form in small), len(rest))
        if self.head or not 0 < size <= 3 or self.category == "MVC" or not classes.relatives:
            return None
        if rest[0].form in classes.pronouns or rest[0].form in classes.equivalents:
            return None
        parts = (*rest[:size], verb._replace(gap=Gap.FRONTING), *rest[size:])
        return self._replace(parts=parts, head=size)


class PatternMaker:
    """split: a tokenizer for one word."""

    def __init__(self, lang: Lang, split: Callable[[str], list[str]]) -> None:
        self._lang, self._classes, self._split = lang, lang.word_classes, split
        classes = self._classes
        self._slots = dict.fromkeys([ANY, *classes.object_slots], Gap.OBJECT)
        self._slots |= dict.fromkeys(classes.own_slots, Gap.OWN)
        self._slots |= dict.fromkeys(classes.possessive_slots, Gap.POSSESSIVE)
        self._articles = classes.articles
        self._small = classes.particles | classes.prepositions
        self._may_vanish = {*self._slots, *self._articles, *classes.subject_slots, "-"}
        self._may_vanish |= classes.slot_verbs
        self._tokens: dict[str, list[str]] = {}
        self._keys: dict[tuple[str, bool], str] = {}
        self._cues: dict[str, tuple[str, ...]] = {}

    def key(self, form: str, is_verb: bool) -> str:
        if (key := self._keys.get((form, is_verb))) is None:
            key = self._classes.equivalents.get(form)
            key = key or (self._lang.verb_base if is_verb else self._lang.noun_base)(form)
            self._keys[form, is_verb] = key = key or form
        return key

    def variants(self, reading: Reading) -> list[Reading]:
        return [reading]

    def cues(self, reading: Reading) -> tuple[str, ...]:
        """Keys, one of which the reading's pattern is sure to have. There may be none."""
        if kept := [word for word in reading if word not in self._may_vanish]:
            word = max(kept, key=len)
            if (cues := self._cues.get(word)) is None:
                form = max(self._tokens_of(word), key=len, default="-")
                keys = () if form in self._may_vanish else (True, False)
                self._cues[word] = cues = tuple({self.key(form, is_verb) for is_verb in keys})
            return cues
        return ()

    def _tokens_of(self, word: str) -> list[str]:
        if word not in self._tokens:
            self._tokens[word] = self._split(word)
        return self._tokens[word]

    def __call__(self, reading: Reading, category: str) -> Pattern:
        words = self._words(reading)
        forms = [form for form, _, _ in words]
        head = self._head(words)
        content = [at > head and form not in self._small for at, form in enumerate(forms)]
        category = category or self._guessed_category(forms, any(content))
        parts, after_subject = [], False
        for at in range(len(words)):
            form, gap, article = words[at]
            if gap is None and form in self._small and at > head and not article:
                gap = self._before_small_word(form, at == head + 1, category, content[at:])
            is_coordinated = at == head + 2 and forms[at - 1] in self._classes.coordinators
            is_verb = at == head or after_subject or is_coordinated
            is_verb = is_verb or (not article and self._inflects(form))
            after_subject = form in self._classes.subject_slots and head + 1 < at < len(words) - 1
            if after_subject := after_subject and forms[at - 1] in self._classes.before_subjects:
                words[at + 1] = forms[at + 1], Gap.OBJECT, ""
                continue
            parts.append(
                Part(form, self.key(form, is_verb), is_verb, gap or Gap.MODIFIERS, article)
            )
        return Pattern(tuple(parts), head, category, any(content) or head > 0)

    def _words(self, reading: Reading) -> list[tuple[str, Gap | None, str]]:
        """The fixed words, each with the slot and the article that come before it."""
        if len(reading) > 3 and reading[-2] in self._classes.slot_verbs:
            reading = reading[:-2] if reading[-1] in self._slots else reading
        if len(reading) > 3 and reading[-1] in self._classes.subject_slots:
            # As in "have it in one".
            reading = reading[:-1] if reading[-2] in self._classes.prepositions else reading
        # In "say something" nothing would be left to look for.
        has_slots = sum(word not in self._slots for word in reading) > 1 or ANY in reading
        words: list[tuple[str, Gap | None, str]] = []
        gap, article = None, ""
        for at, word in enumerate(reading, 1):
            if has_slots and word in self._slots:
                gap = self._slots[word]
            elif word in self._articles and at < len(reading) and not article:
                article = word
            else:
                for token in self._tokens_of(word):
                    if token == "-" and words:
                        gap = Gap.HYPHEN
                    else:
                        words.append((token, gap, article))
                        gap, article = None, ""
        return words

    def _head(self, words: list[tuple[str, Gap | None, str]]) -> int:
        """The first word, unless that is a negation, a modal, a subject or half a compound."""
        classes, at = self._classes, 0
        while at + 1 < len(words):
            form, gap, article = words[at]
            is_subject = not at and (article or gap in (Gap.OWN, Gap.POSSESSIVE))
            is_subject = is_subject or (not at and self._is_plural_subject(form, words[1][0]))
            is_preverb = classes.equivalents.get(form) in classes.preverbs
            if not (is_subject or is_preverb or words[at + 1][1] == Gap.HYPHEN):
                break
            at += 1
        return at

    def _is_plural_subject(self, form: str, following: str) -> bool:
        """As in "sparks fly"."""
        is_plural = self._lang.noun_base(form) not in (None, form) and self.key(form, True) != form
        return is_plural and following not in self._small and self._lang.is_usual_verb(following)

    def _inflects(self, form: str) -> bool:
        """Whether a word other than the head may take a verb's forms."""
        return self._lang.noun_base(form) is None or (
            form != self.key(form, False) and self._lang.is_usual_verb(form)
        )

    def _guessed_category(self, forms: list[str], has_content: bool) -> str:
        if has_content or len(forms) == 1:
            return "VID"
        return "VPC.full" if len(forms) == 2 and forms[1] in self._classes.particles else "IAV"

    def _before_small_word(self, form: str, is_first: bool, category: str, rest: list[bool]) -> Gap:
        """rest: for this word and each later one, whether it has content."""
        is_particle = form in self._classes.particles and (len(rest) > 1 or category != "IAV")
        if is_first and (is_particle or any(rest)):
            return Gap.OPTIONAL_OBJECT
        return Gap.ADVERBS
