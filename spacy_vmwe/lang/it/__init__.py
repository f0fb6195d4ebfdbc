"""Italian."""

from ..inflected import Inflected
from ..morphology import Morphology, pairs
from ..word_classes import WordClasses, persons, words

# A command of one syllable doubles the next consonant: "dacci", "vattene".
_CLITIC = "[smtcv][ie]|ne|l[aeio]|glie|gli"
_WITH_ARTICLES = {"di": "de", "a": "a", "da": "da", "in": "ne", "su": "su"}
_ARTICLE_ENDINGS = ("l", "llo", "lla", "ll'", "i", "gli", "lle")


class Italian(Inflected):
    name = "Italian"
    has_clitic_cluster = True
    reflexive = "si"
    enclitics = _CLITIC
    light_verbs = words("fare avere dare prendere mettere tenere portare essere andare venire")
    morphology = Morphology(
        "it",
        infinitive=r".+(?:are|ere|ire|rre)",
        endings={
            "are": "o a i ano ato ata ati ate ar ava avano ò arono erà ando ino iamo",
            "ere": "o e i a uto uta uti ute er eva evano ono ano endo ete iamo",
            "ire": "o e i a ito ita iti ite ir iva ì isce ono endo iamo",
            "iare": "i",
            "rre": "r",
        },
        stem_changes=(("ie", "e"), ("ch", "c"), ("gh", "g")),
        homographs=pairs("""
            accorgere accorse, andare vai vat vac, aprire aperto, chiudere chiuso, commuovere
            commosso, correre corso, dare dar data dati dai date da dac dam dat dal danno, dire
            detto dim dil, esprimere espresso, essere stato stata sei, fare far fatti fatto fatta
            faccia fac fam fat fal, iscrivere iscritto, mettere messo messa messi, muovere mosso
            mossa, offrire offerto offerta, perdere perso, porre posto posta, prendere preso prese,
            produrre prodotto, rendere reso resa, rompere rotto, sapere so, scegliere scelto scelta,
            scoprire scoperto scoperta, scrivere scritto, sedere sediamo, stare stato stata sto stam
            stat stia, svolgere svolto svolta, valere valga, vedere visto vista, vincere vinto
        """),
        host=r".+r|fat|.+ndo|.{3,}[ai]|.+iamo",
        clitic=_CLITIC,
    )
    word_classes = WordClasses(
        object_slots=words("qualcuno qualcosa qlcu qlcu. qlco qlco. qc. qn. qcn. qcs."),
        own_slots=words("proprio propria propri proprie"),
        possessives=dict.fromkeys(
            words("""
                mio mia miei mie tuo tua tuoi tue suo sua suoi sue nostro nostra nostri nostre
                vostro vostra vostri vostre loro proprio propria propri proprie
            """),
            "",
        ),
        pronouns=words("io tu lui lei noi voi loro"),
        reflexives=persons(
            "si se s'",
            ("mi me m'", "io", "o ò ai ii ei ssi"),
            ("ti te t'", "tu", "i", True),
            ("ci ce", "noi", "mo moci mocene"),
            ("vi ve", "voi", "te tevi tevene", True),
        ),
        clitics=words("non ci ne lo la li le l' gli"),
        definite_articles=words("il lo la l' i gli le"),
        indefinite_articles=words("un uno una un'"),
        prepositions=words("a con contro da di fra in per senza sotto su tra verso"),
        contractions={
            **{s + e: word for word, s in _WITH_ARTICLES.items() for e in _ARTICLE_ENDINGS},
            **pairs("a ad, di d', con col coi, ci ce c', ne n', la l'"),
        },
        auxiliaries=words("essere avere stare potere dovere volere fare già mai sempre più anche"),
        relatives=words("che cui chi cosa quale"),
        noun_links=words("di"),
        adverb_endings=("mente",),
        coordinators=words("e ed o ma"),
        clause_words=words("perché quando ma mentre dove cui"),
    )

    def cite(self, verb: str, clitics: list[str], others: list[str]) -> str:
        attached = [each for each in clitics if each != "non"]
        if attached:
            *early, last = attached
            stem = verb.removesuffix("e").replace("rr", "r") if verb.endswith("rre") else verb[:-1]
            verb = stem + "".join(each[:-1] + "e" for each in early) + last
        return " ".join([*["non"] * ("non" in clitics), verb, *others]).replace("' ", "'")


LANG = Italian()
