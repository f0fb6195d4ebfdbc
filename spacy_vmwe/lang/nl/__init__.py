"""Dutch."""

from ..inflected import Inflected
from ..morphology import Morphology, pairs
from ..word_classes import WordClasses, persons, words

_SEPARABLE = """
    aan aaneen achter achterna achterom achterop achterover achteruit adem af auto beet bekend bezig
    bij bijeen binnen bloot boven buit buiten deel dicht dood door droog dwars erop ertoe eruit
    feest fijn flauw fout gade gebruik geheim gelijk geluk gereed gerust gevangen glad goed groot
    hard heen huis in ineen kapot kennis klaar klem kort kwijt lam langs lastig leeg les lief los
    mede mee mis na nat neer om omhoog omlaag omver onder onderuit op opeen open opzij over overeen
    overhoop paard plaats plat prijs recht rond samen schoon schuil stand stil stop stuk tegemoet
    tegen tekeer tekort teleur teniet tentoon terecht terug tevreden teweeg thuis toe toneel tussen
    uit uiteen vals vast veilig ver verder vet vol voor vooraf voorbij voorop voort vooruit vorm
    vreemd vrij waar warm weer weg wijs wit zoek zwart
"""
_SINGLE = [(2 * letter, letter) for letter in "aeou"]
_DOUBLED = [(letter, 2 * letter) for letter in "bdgklmnprst"]


class Dutch(Inflected):
    name = "Dutch"
    verb_last = has_free_order = True
    usual_gap = 14
    reflexive = "zich"
    light_verbs = words("maken hebben geven nemen doen stellen brengen komen houden krijgen")
    morphology = Morphology(
        "nl",
        infinitive=r".+en|.*(?:gaan|staan|slaan|zijn)",
        endings={"en": "- t te de", "ven": "f ft", "zen": "s st"},
        stem_changes=(*_SINGLE, *_DOUBLED),
        homographs=pairs("""
            bewegen bewogen, bieden bood boden, breken braken brak, doen gedaan, drinken dronken
            dronk, geven geef geeft gaven, kiezen kozen, lezen lees las, passen pas, liggen lag
            lagen, lijden geleden, rijden reed reden, schieten schoot, sluiten sloot sloten, staan
            staat stond gestaan, steken staken stak, treden trad, treffen trof, vechten vocht,
            vragen vroeg, wassen was, wijken weken week, wijzen wees wijs wezen, winnen won, zien
            zag zagen, zitten zat
        """),
        participle=r"ge(.{2,}?)(?:t|d|en)",
        separable=words(_SEPARABLE),
    )
    word_classes = WordClasses(
        object_slots=words("iemand iets iem. ergens"),
        own_slots=words("zijn z'n"),
        possessive_slots=words("iemands"),
        possessives=dict.fromkeys(
            words("mijn m'n je jouw uw zijn z'n haar ons onze jullie hun"), ""
        ),
        pronouns=words("ik jij je u hij zij ze het wij we jullie men"),
        reflexives=persons(
            "zich zichzelf mezelf mijzelf jezelf onszelf",
            ("me mij", "ik", ""),
            ("je", "je jij jullie", "", True),
            ("jullie", "jullie", ""),
            ("u", "u", "", True),
            ("ons", "we wij", ""),
        ),
        clitics=words("er niet"),
        definite_articles=words("de het 't"),
        indefinite_articles=words("een"),
        prepositions=words("""
            aan achter bij binnen boven buiten door in langs met na naar naast om onder op over rond
            te tegen tijdens tot tussen uit van voor zonder
        """),
        auxiliaries=words("te hebben zijn worden willen kunnen moeten mogen zullen gaan laten"),
        adverbs=words("keer waar"),
        coordinators=words("en of maar want dat als toen dan"),
        clause_words=words("omdat terwijl hoewel nadat voordat zodat want"),
    )


LANG = Dutch()
