"""French."""

import re

from ..inflected import Inflected
from ..morphology import Morphology, pairs
from ..word_classes import WordClasses, persons, words

_CLITIC_ORDER = ("il", "ne", "se", "le", "la", "les", "lui", "y", "en")


class French(Inflected):
    name = "French"
    has_clitic_cluster = True
    reflexive = "se"
    light_verbs = words("faire avoir prendre donner mettre porter rendre jouer mener tenir être")
    morphology = Morphology(
        "fr",
        infinitive=r".+(?:er|ir|re|ïr)",
        endings={
            "er": "e es ent ez ons é ée és ées ant a ais ait",
            "ir": "i ie is ies it u ue us ues s t",
            "re": "- s u ue us ues",
            "yer": "ie ies ient",
        },
        clitic="-(?:toi|moi|vous|nous|en|y)",
        stem_changes=(("è", "e"), ("è", "é"), ("ll", "l"), ("tt", "t")),
        homographs=pairs("""
            acquérir acquis, apercevoir aperçu, asseoir assis assise, avérer avère, avoir avions,
            battre bat bats, boire bois, commettre commis commise, conduire conduit conduite, courir
            cours court, couvrir couvert couvre, devoir dû, entrer entre, faire faits, lire lis lit,
            mettre mise mises mets, mourir mort, offrir offre offert, ouvrir ouvert ouvre ouvres
            ouvrent, partir part pars, permettre permis, plaindre plains, prendre prise prises,
            produire produit, recevoir reçu, remettre remis remise, reprendre repris reprise, rire
            rit ris, réduire réduit, sentir sens, servir sers, sortir sort sors, soutenir soutiens,
            suivre suis suivi, tenir tiens tenons tenant, vivre vis vit vécu, voir vu vue vus vues
            vit, écrire écrit, être sommes été
        """),
    )
    word_classes = WordClasses(
        object_slots=words("quelqu'un qqn qqn. qn qqch qqch. qch"),
        own_slots=words("son sa ses"),
        possessives=dict.fromkeys(
            words("mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs"), ""
        ),
        pronouns=words("je j' tu il elle on nous vous ils elles ça cela ce c' qui"),
        reflexives=persons(
            "se s'",
            ("me m'", "je j'", ""),
            ("te t' toi", "tu", "", True),
            ("nous", "nous", "", True),
            ("vous", "vous", "", True),
        ),
        clitics=words("il ne y en le la les l' lui leur pas ça t"),
        definite_articles=words("le la les l'"),
        indefinite_articles=words("un une du des"),
        prepositions=words("à avec chez contre dans de en entre par pour sans sous sur vers"),
        contractions=pairs("à au aux, de du des d', ne n', que qu'"),
        auxiliaries=words("être avoir faire plus jamais bien déjà toujours"),
        noun_links=words("de"),
        adverb_endings=("ment",),
        coordinators=words("et ou mais"),
        clause_words=words("que qu' qui quand lorsque parce mais où dont si"),
    )

    def in_single_words(self, phrase: str, category: str) -> str:
        phrase = phrase.replace("quelque chose", "qqch")
        return re.sub(r" de (?:la |l')", " du ", phrase) if category.startswith("LVC") else phrase

    def cite(self, verb: str, clitics: list[str], others: list[str]) -> str:
        before = [clitic for clitic in _CLITIC_ORDER if clitic in clitics]
        if "il" in before:
            # Dictionaries print an impersonal verb in the present.
            verb = {"avoir": "a", "falloir": "faut", "être": "est", "faire": "fait"}.get(verb, verb)
        negation = ["pas"] * ("pas" in clitics or ("pas" in others[:1] and "ne" in before))
        others = [word for word in others if word not in negation]
        phrase = " ".join([*before[:1], *negation, *before[1:], verb, *others])
        return re.sub(r"\b([nsl])[ea] (?=[aeiouyhéêâ])|(?<=\w)' ", r"\1'", phrase)


LANG = French()
