"""Swedish."""

from ..inflected import Inflected
from ..morphology import Morphology, pairs
from ..word_classes import WordClasses, persons, words


class Swedish(Inflected):
    name = "Swedish"
    reflexive = "sig"
    light_verbs = words("göra ha ta ge få fatta hålla sätta ställa komma gå lägga")
    morphology = Morphology(
        "sv",
        infinitive=r".+a|.*(?:gå|stå|slå|få|nå|må|se|ge|be|le|te|bo|gro|tro|bli|dö|bry|fly|sy|klä|as)",
        endings={
            "ätta": "atte att",
            "a": "- a ar er r e t te de at ade ades",
            "as": "s ar es tes des ades",
        },
        passive="s",
        homographs=pairs("""
            be bad, binda band, dö dött, gripa grep, lida led, vänja vant, hinna hann, frysa frös,
            skjuta sköt, riva rev, stiga steg, svälta svalt, slita slet, bryta bröt, driva drev,
            falla föll, hålla höll, föra för, skriva skrev, vika vek, bli blev, bära bar, dra drog,
            finnas finns fanns, ge gett, göra gör, ha har, le log, ligga låg, se såg, sitta satt,
            skära skar, slå slog, ta tag, vara var
        """),
    )
    word_classes = WordClasses(
        infinitive_markers=words("att"),
        object_slots=words("någon något ngn ngt ngn. ngt."),
        own_slots=words("sin sitt sina"),
        possessive_slots=words("någons ngns"),
        possessives=dict.fromkeys(
            words("min mitt mina din ditt dina sin sitt sina vår vårt våra er ert era"), ""
        ),
        pronouns=words("jag du han hon den det vi ni de man"),
        reflexives=persons(
            "sig sej",
            ("mig mej", "jag", ""),
            ("dig dej", "du", "", True),
            ("oss", "vi", ""),
            ("er", "ni", "", True),
        ),
        clitics=words("inte"),
        indefinite_articles=words("en ett"),
        prepositions=words("av efter för från genom hos i med mot om på till under ur vid åt över"),
        adverbs=words("""
            aldrig alltid alltså bara dock då egentligen faktiskt fortfarande gärna helt inte ju
            kanske nog nu ofta också precis redan sedan snart verkligen väl även ändå äntligen
        """),
        coordinators=words("och eller men"),
        clause_words=words("att som när men eftersom medan där"),
    )

    def cite(self, verb: str, clitics: list[str], others: list[str]) -> str:
        after = [each for each in clitics if each != "inte"]
        return "inte " * ("inte" in clitics) + super().cite(verb, after, others)


LANG = Swedish()
