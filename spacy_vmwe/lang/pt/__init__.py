"""Portuguese."""

from ..inflected import Inflected
from ..morphology import Morphology, pairs
from ..word_classes import WordClasses, persons, words

_WITH_ARTICLES = {"de": "d", "em": "n", "por": "pel"}


class Portuguese(Inflected):
    name = "Portuguese"
    has_clitic_cluster = True
    reflexive = "se"
    light_verbs = words("fazer ter dar tomar realizar sofrer levar pôr marcar cometer prestar")
    morphology = Morphology(
        "pt",
        infinitive=r".*(?:ar|er|ir|por|pôr)",
        endings={
            "ar": "o a as am e es em ado ada ados adas á amo",
            "er": "o e es em a ido ida idos idas ê emo",
            "ir": "o e es em a i ido ida idos idas imo",
        },
        stem_changes=(("ei", "e"),),
        homographs=pairs("""
            abrir aberto aberta, dar dá dê demos, dizer dito, entrar entre, fazer feito feita feitos
            feitas faremos far, ganhar ganho, ir fui foste foi fomos foram vá, pagar pago, pedir
            peço, perder perco, pôr posto posta ponha pus, querer quer, rir rio rimo, ver visto vi
            viu via vimo vimos, vir vem vindo
        """),
        clitic="-(?:se|me|te|nos|vos|lhes?|[ln]?[oa]s?)",
        after_clitics="(?<=[a-z])-(?:ei|ás|á|emos|ão|ia|ias|íamos|iam)$",
    )
    word_classes = WordClasses(
        object_slots=words("alguém algo alg."),
        own_slots=words("seu sua seus suas"),
        possessives=dict.fromkeys(
            words("""
                meu minha meus minhas teu tua teus tuas seu sua seus suas nosso nossa nossos nossas
            """),
            "",
        ),
        pronouns=words("eu tu você ele ela nós vós vocês eles elas"),
        reflexives=persons(
            "se",
            ("me", "eu", "o ei i va ia estou vou dou fiz pus tive"),
            ("te", "tu", "s ste", True),
            ("nos", "nós", "mos mo"),
            ("vos", "vós", "is", True),
        ),
        clitics=words("não lhe lhes"),
        definite_articles=words("o a os as"),
        indefinite_articles=words("um uma uns umas"),
        prepositions=words("a até com contra de em entre para por sem sob sobre"),
        contractions={
            **{s + e: word for word, s in _WITH_ARTICLES.items() for e in ("o", "a", "os", "as")},
            **pairs("a ao aos à às, em num numa, de dum duma, para pra pro"),
        },
        auxiliaries=words("ter haver estar poder dever querer ir a de"),
        noun_links=words("de"),
        adverb_endings=("mente",),
        coordinators=words("e ou mas"),
        clause_words=words("que porque quando mas onde enquanto embora"),
    )

    def cite(self, verb: str, clitics: list[str], others: list[str]) -> str:
        attached = [each for each in clitics if each != "não"]
        return " ".join([*["não"] * ("não" in clitics), "-".join([verb, *attached]), *others])


LANG = Portuguese()
