"""Spanish."""

import re

from ..inflected import Inflected
from ..morphology import Morphology, pairs
from ..word_classes import WordClasses, persons, words

# An infinitive, a gerund or a command. Most commands then have a written accent.
_HOST = r"\w*[aeií]r|\w+ndo|\w*[áéíóú]\w*|d[ae]|ve|pon|haz|di|sal|ten|ven|\w+[aei]d"


class Spanish(Inflected):
    name = "Spanish"
    has_clitic_cluster = True
    reflexive = "se"
    light_verbs = words("hacer tener dar tomar poner llevar echar realizar sufrir poder deber")
    morphology = Morphology(
        "es",
        infinitive=r".*(?:ar|er|ir|ír)",
        endings={
            "car": "que ques quen",
            "gar": "gue gues guen",
            "ar": "o a as an e es en ado ada ados adas amo aos",
            "er": "í o e es en a as ido ida idos idas emo",
            "ir": "o e es en a as ido ida idos idas",
        },
        stem_changes=(("ue", "o"), ("ue", "u"), ("ie", "e"), ("i", "e")),
        homographs=pairs("""
            abrir abierto, caer caído, componer compuesto, dar dado dada diste da dé, decir dicho
            di, exponer expuesto, hacer hecho hecha hechos hechas haz, imponer impuesto, ir fui
            fuiste fue fuimos fuisteis fueron fuera ve vaya vamo ido, oír oído, poner puesto puesta
            puestos puestas, prever previsto, reír ríe ríes, romper roto, salir sal, sentir sienta
            sientan, venir vino ven vendría, ver visto vista, volver vuelto
        """),
        host=_HOST,
        clitic="se|me|te|nos|os|l[aeo]s?",
        host_letters=str.maketrans("áéíóú", "aeiou"),
    )
    word_classes = WordClasses(
        object_slots=words("alguien algo algn algn. alg."),
        own_slots=words("su sus"),
        possessives=dict.fromkeys(
            words("mi mis tu tus su sus nuestro nuestra nuestros nuestras vuestro vuestra"), ""
        ),
        pronouns=words("yo tú vos él ella usted nosotros nosotras vosotros vosotras ellos ellas"),
        reflexives=persons(
            "se",
            ("me", "yo", "o é í ba ía oy he ui di vi uve use ice ude ije ine"),
            ("te", "tú vos", "s ste", True),
            ("nos", "nosotros nosotras", "mos monos"),
            ("os", "vosotros vosotras", "is", True),
        ),
        clitics=words("no le les lo los la las"),
        definite_articles=words("el la los las"),
        indefinite_articles=words("un una unos unas"),
        prepositions=words(
            "a ante bajo con contra de desde en entre hacia hasta para por sin sobre"
        ),
        contractions=pairs("a al, de del, con conmigo contigo"),
        auxiliaries=words("haber estar poder deber querer ir tener soler volver empezar a de que"),
        relatives=words("que qué quien quién cual cuál dónde"),
        noun_links=words("de"),
        adverb_endings=("mente",),
        coordinators=words("y o pero"),
        clause_words=words("porque cuando pero si aunque donde mientras"),
    )

    def cite(self, verb: str, clitics: list[str], others: list[str]) -> str:
        attached = sorted((each for each in clitics if each != "no"), key=lambda each: each != "se")
        if len(attached) > 1:
            verb = re.sub("[aei](?=r$)", lambda vowel: "áéí"["aei".index(vowel[0])], verb)
        return " ".join([*["no"] * ("no" in clitics), verb + "".join(attached), *others])


LANG = Spanish()
