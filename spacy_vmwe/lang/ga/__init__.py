"""Irish."""

from ..inflected import Inflected
from ..morphology import Morphology, pairs
from ..word_classes import WordClasses, words


class Irish(Inflected):
    name = "Irish"
    # The subject follows the verb, and the object comes before a verbal noun.
    has_free_order = True
    usual_gap = 6
    light_verbs = words("déan cuir tabhair bain faigh tar téigh glac tóg bí éirigh lig caith")
    morphology = Morphology(
        "ga",
        # A verb is cited by its bare stem, which has no ending of its own.
        infinitive=r".{3,}|bí|ól",
        # Verbal nouns and adjectives, which the library takes for words of their own.
        endings={
            "": "amh adh eadh t ta te tha the áil úint",
            "aigh": "ú aithe áil",
            "ail": "al",
            "igh": "iú í ithe",
        },
        homographs=pairs("""
            abair rá ráite, beir breith, buail bualadh, bí bheith beith fuil, caith caitheamh caite,
            coinnigh coinneáil, cuir cur curtha, déan dearna dhearna, faigh fáil faighte, fan
            fanacht, feic feiceáil, féach féachaint, iarr iarraidh, imigh imeacht, imir imirt, luigh
            luí, suigh suí, déan déanamh déanta, tabhair tabhairt, bain baint, glac glacadh, tóg
            tógáil, fág fágáil, éirigh éirí, glaoigh glaoch, pléigh plé, labhair labhairt, lig
            ligean, tabhair tugtha, tar teacht tagtha, tit titim, téigh dul dulta, éist éisteacht
        """),
    )
    word_classes = WordClasses(
        object_slots=words("duine rud dhuine"),
        definite_articles=words("an na"),
        prepositions=words("ag ar as chuig chun de do faoi gan go i idir le ó roimh thar trí um"),
        contractions=pairs(
            "i in sa san sna ina, de den dá, do don, le leis lena, ó ón, faoi faoin"
        ),
        coordinators=words("agus nó ach"),
        clause_words=words("nuair mar ach má"),
    )


LANG = Irish()
